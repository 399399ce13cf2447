import { expect, test } from "vitest";
import { graphOf } from "../support/graph.js";

const store = `package Db::Store;
our @EXPORT = qw(attach);
our @EXPORT_OK = ('detach');
sub new { my $class = shift; bless {}, $class }
sub save { my ($self) = @_; return $self }
sub owner { my $self = shift; return $self->{owner} unless @_; return $self }
sub attach { Db::Store->new }
sub detach {}`;
const SAVE = "Store.pm#Db::Store.save";

test("symbols have kinds, ranges and docs from POD", async () => {
  const graph = await graphOf({
    "a.pm": `package Box;
use constant { WIDE => 1 };
our $VERSION = 1;
has [qw(lid)] => (is => 'ro');
sub shut { _slam() }
sub _slam {}
package Tray {
  sub tip {}
}
__END__

=head2 shut

  $box->shut;

Closes the C<lid>.
`,
  });
  expect(graph.symbols("a.pm").map((s) => `${s.kind} ${s.key} ${s.startLine}-${s.endLine} ${s.doc}`.trim())).toEqual([
    "package Box 1-6",
    "const Box.WIDE 2-2",
    "const Box.$VERSION 3-3",
    "method Box.lid 4-4",
    "method Box.shut 5-5 Closes the lid.",
    "function Box._slam 6-6",
    "package Tray 7-9",
    "function Tray.tip 8-8",
  ]);
});

test.each([
  "my $x = <<~END . <<'TWO';\n  } sub no {\n  END\n'\nTWO",
  "s{a}{ ' }gx; tr/{/(/; y#'#(#;",
  "my @p = split /[({']/, $x; my $h = $a / 2; $h = $h{y} / $h{s};",
  "my %h = (q => 1, s => $#{$x}, y => $#x); $o->s(1); -s $f;",
  "print $', $\", $); my $c = sub ($self, $) { 1 }; my $d = sub ($;$) { 1 };",
  "\n=pod\n\n} it's\n\n=cut",
  "format OUT =\n@<< it's {\n.",
])("reads past %j", async (text) => {
  const graph = await graphOf({ "a.pl": `${text}\nsub after {}` });
  expect(graph.symbols("a.pl").map((symbol) => symbol.key)).toEqual(["after"]);
  expect(graph.analyses.get("a.pl").problem).toBeUndefined();
});

test.each([
  "my $s = Db::Store->new(size => 1) or die; $s->save;",
  "my $s = $given // Db::Store->new; $s->save;",
  "package A; @A::ISA = qw(Db::Store); sub f { my $self = shift; my $class = ref($self) || $self; $class->save }",
  "my $s = new Db::Store; $s->save;",
  "Db::Store::save($s);",
  "use Db::Store; attach->save;",
  "package A; use base qw(Db::Store); sub f { shift->save }",
  "package A; use parent -norequire, 'Db::Store'; sub f ($self) { $self->save }",
  "package A; our @ISA = ('Db::Store'); sub save { $_[0]->SUPER::save() }",
  "package A; use Moo; extends 'Db::Store'; __PACKAGE__->save;",
  "package A; use Moose; with 'Db::Store'; sub f { my ($self, $x) = @_; $self->save }",
  "package A; has db => (is => 'ro', isa => 'Db::Store'); sub f { shift->db->save }",
  "package A; use Mojo::Base -base; has db => sub { Db::Store->new }; sub f { shift->db->save }",
  "package A; sub new { my $self = {}; $self->{db} = Db::Store->new; } sub f { my $self = shift; $self->{db}->save }",
])("resolves %j", async (text) => {
  const graph = await graphOf({ "Store.pm": store, "a.pm": text });
  expect(graph.sourcesOf(SAVE)).toEqual([expect.stringMatching(/^a\.pm.*(?<!\?)$/)]);
});

test.each([
  "use Db::Store; save();",
  "use Db::Store 'save'; my %h = (save => 1); $h{save}; $x->{save};",
  "my $s = Db::Store->new; for my $s (@all) { $s->save }",
  "Db::Store->new->owner->save;",
  "package A; use base 'Db::Store'; sub f { my $self = shift; shift->save }",
  "package A; use base 'Db::Store'; sub f { for my $class (@_) { $class->save } }",
])("does not resolve %j", async (text) => {
  expect((await graphOf({ "Store.pm": store, "a.pm": text })).sourcesOf(SAVE)).toEqual([]);
});

test.each([
  ["use Db::Store;", ["attach"]],
  ["use Db::Store ();", []],
  ["use Db::Store qw(detach);", ["detach"]],
  ["use Db::Store ':all';", ["attach", "detach"]],
])("%s imports %j", async (use, names) => {
  const graph = await graphOf({ "Store.pm": store, "a.pl": `${use} attach 1; &detach;` });
  expect(graph.targetsOf("a.pl")).toEqual(names.map((name) => `Store.pm#Db::Store.${name}`));
  expect(graph.targetsOf("a.pl", "references")).toEqual(["Store.pm"]);
});

test("a sub may be declared into another package", async () => {
  const graph = await graphOf({ "Store.pm": store, "a.pl": "sub Db::Store::extra {} Db::Store->new->extra;" });
  expect(graph.sourcesOf("a.pl#Db::Store.extra")).toEqual(["a.pl"]);
});

test("each script has its own main and its own packages, and may require another", async () => {
  const own = "package Mock; sub run {} package main; Mock->run;";
  const graph = await graphOf({
    "a.pl": `${own} sub help {} sub other {}`,
    "b.pl": `${own} require "./c.pl"; help(); other(); my $f = \\&help;`,
    "c.pl": "sub help {}",
  });
  expect(graph.targetsOf("b.pl")).toEqual(["b.pl#Mock.run", "c.pl#help"]);
  expect(graph.targetsOf("b.pl", "uses")).toEqual(["b.pl#Mock", "c.pl#help"]);
});
