export default {
  language: "ruby",
  files: {
    "lib/base.rb": `class Base
  # Greets a person.
  def greet(name)
    name
  end

  def run; end
end
`,
    "lib/app.rb": `require "base"

class App < Base
  def run
    greet "you"
  end

  def other(greet)
    greet
  end
end
`,
  },
  callee: {
    node: "lib/base.rb#Base.greet",
    kind: "method",
    signature: "def greet(name)",
    doc: "Greets a person.",
    startLine: 3,
    endLine: 5,
  },
  caller: "lib/app.rb#App.run",
  shadowing: { node: "lib/app.rb#App.other" },
  inheritance: {
    child: "lib/app.rb#App",
    rel: "extends",
    parent: "lib/base.rb#Base",
    override: "lib/app.rb#App.run",
    overridden: "lib/base.rb#Base.run",
  },
  testPath: "lib/base_spec.rb",
  nested: (text, expression) => `${text}x = ${expression}\n`,
};
