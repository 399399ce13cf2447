export default {
  language: "csharp",
  files: {
    "Lib/Base.cs": `namespace Lib;

public class Base
{
    /// <summary>Greets a person.</summary>
    public static string Greet(string name)
    {
        return name;
    }

    public virtual void Run() { }
}
`,
    "App/App.cs": `using Lib;

namespace Main
{
    class App : Base
    {
        public override void Run() => Greet("you");
        void Other(Action<string> Greet) => Greet("me");
    }
}
`,
  },
  callee: {
    node: "Lib/Base.cs#Base.Greet",
    kind: "method",
    signature: "public static string Greet(string name)",
    doc: "Greets a person.",
    startLine: 6,
    endLine: 9,
  },
  caller: "App/App.cs#App.Run",
  shadowing: { node: "App/App.cs#App.Other" },
  inheritance: {
    child: "App/App.cs#App",
    rel: "extends",
    parent: "Lib/Base.cs#Base",
    override: "App/App.cs#App.Run",
    overridden: "Lib/Base.cs#Base.Run",
  },
  testPath: "Lib.Tests/BaseTests.cs",
  nested: (text, expression) => `${text}class Deep { int x = ${expression}; }\n`,
};
