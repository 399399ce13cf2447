export default {
  language: "perl",
  files: {
    "lib/Base.pm": `package Base;
our @EXPORT_OK = qw(greet);

# Greets a person.
sub greet ($name) {
  return $name;
}

sub run { my $self = shift; }
`,
    "lib/App.pm": `package App;
use parent 'Base';
use Base qw(greet);

sub run { my $self = shift; greet("you") }

sub other { my $greet = shift; $greet->() }
`,
  },
  callee: {
    node: "lib/Base.pm#Base.greet",
    kind: "function",
    signature: "sub greet ($name)",
    doc: "Greets a person.",
    startLine: 5,
    endLine: 7,
  },
  caller: "lib/App.pm#App.run",
  shadowing: { node: "lib/App.pm#App.other" },
  inheritance: {
    child: "lib/App.pm#App",
    rel: "extends",
    parent: "lib/Base.pm#Base",
    override: "lib/App.pm#App.run",
    overridden: "lib/Base.pm#Base.run",
  },
  testPath: "t/base.t",
  nested: (text, expression) => `${text}my $x = ${expression};\n`,
};
