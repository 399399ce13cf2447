import { mkdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project } from "./support/project.js";

const lines = (...rows) => `${rows.join("\n")}\n`;
const source = (name) => lines(`export function ${name}(amount: number) {`, "  return amount * 12 + amount / 7;", "}");

function move(app, from, to) {
  mkdirSync(dirname(join(app.root, to)), { recursive: true });
  renameSync(join(app.root, from), join(app.root, to));
}

/** Each finding as `line reference`, then `-> suggestion`, then `!` if that is certain. */
async function found(app) {
  const { findings } = await app.open().doctor();
  return findings.map(
    ({ line, reference, suggestion, fixable }) =>
      `${line} ${reference}${suggestion ? ` -> ${suggestion}` : ""}${fixable ? "!" : ""}`,
  );
}

describe("rule files", () => {
  test("finds every client's files, nested, ignored and imported ones too, and each real file once", async () => {
    const checked = [
      ".agentwiki/pages/loans.md",
      ".claude/rules/deep/style.md",
      ".claude/skills/ship/SKILL.md",
      ".cursor/rules/api.mdc",
      ".github/copilot-instructions.md",
      ".github/instructions/ui.instructions.md",
      "AGENTS.md",
      "CLAUDE.local.md",
      "docs/imported.md",
      "packages/shop/GEMINI.md",
      "wiki/notes/idea.md",
    ];
    const others = { "README.md": "", "test/fixtures/CLAUDE.md": "", ".gitignore": "CLAUDE.local.md\n.claude/\n" };
    const app = project(
      { ...Object.fromEntries(checked.map((path) => [path, "Text"])), ...others, "AGENTS.md": "@docs/imported.md" },
      { git: true },
    );
    symlinkSync("AGENTS.md", join(app.root, "CLAUDE.md"));
    expect(await app.open().doctor()).toEqual({ files: checked, findings: [] });
    expect(app.has(".wikiplane")).toBe(false);
  });

  test("reports where Codex and Windsurf stop reading", async () => {
    const rows = (count) => `${"x".repeat(99)}\n`.repeat(count);
    const app = project({
      "AGENTS.md": rows(300),
      "shop/AGENTS.md": rows(50),
      ".windsurf/rules/a.md": rows(130),
      "CLAUDE.md": rows(400),
    });
    expect(await found(app)).toEqual(["121 .windsurf/rules/a.md", "28 shop/AGENTS.md"]);
    app.write({ ".codex/config.toml": "project_doc_max_bytes = 65_536\n" });
    expect(await found(app)).toEqual(["121 .windsurf/rules/a.md"]);
  });

  test("a package's rule file may name paths and scripts from its folder, its package or the root", async () => {
    const shop = project({
      "package.json": '{"scripts": {"release": "x"}}',
      "tools/root.ts": "",
      "packages/a/package.json": '{"scripts": {"bundle": "x"}}',
      "packages/a/src/x.ts": "",
      "packages/a/docs/img/map.svg": "",
      "packages/a/docs/AGENTS.md":
        "`img/map.svg` `src/x.ts` `tools/root.ts` `npm run bundle` `npm run release`\n\n`src/lost.ts`",
    });
    expect((await shop.open().doctor()).findings.map(({ reference }) => reference)).toEqual(["src/lost.ts"]);
  });
});

describe("paths", () => {
  const files = {
    "apps/shop/src/env.ts": "",
    "src/http/router.ts": "",
    "src/rateLimit.ts": "",
    "docs/user guide.md": '# Getting started\n<a id="legacy"></a>\n',
    ".gitignore": "generated/\n.env.local\n",
  };

  test.each([true, false])("finds dead paths in every form (git: %s)", async (git) => {
    const rules = lines(
      "Limits are in `src/rate-limit.ts:42`, helpers in `src/old/`.",
      "Start at src/main.ts.",
      "Read [the plan](docs/plan.md), [the rules][rules] and [this](docs/user%20guide.md#started).",
      "@docs/style.md",
      "```sh",
      "node src/seed.js --force",
      "```",
      "The routes are in `src\\http\\Router.ts`.",
      "",
      "[rules]: docs/rules.md",
    );
    expect(await found(project({ ...files, "CLAUDE.md": rules }, { git }))).toEqual([
      "1 src/old/",
      "1 src/rate-limit.ts -> src/rateLimit.ts",
      "2 src/main.ts",
      "3 docs/plan.md",
      "3 docs/user%20guide.md#started -> docs/user%20guide.md#getting-started",
      "4 docs/style.md",
      "6 src/seed.js",
      "8 src\\http\\Router.ts -> src/http/router.ts!",
      "10 docs/rules.md",
    ]);
  });

  test.each([true, false])("is silent on what only looks dead (git: %s)", async (git) => {
    const rules = [
      "`.tsx` `.d.ts` `.spec.ts` `lib/**/*.tpl` `api/{read,write}.ts`",
      "`notes/NNNN/log.md` `src/foo.ts` `<pkg>/a.ts` `path/to/file.ts` `src/path_to_test.py` `src/test_file.py`",
      "Use names like `pear.ts`",
      "`router.ts` `src/env.ts` `./src/http/router.js` `src/http/router`",
      "`kit/v2` `@acme/ui` `./browser` `Vue.js` `example.dev/kit/log` `process.env` `res.json`",
      "`jobs/list` `refs/heads/dev` `acme/setup-action` `/v1/loans` and/or Node.js, ask @maria",
      "`dist/app.js` `coverage/` `.env.local` `src/generated/api.ts`",
      "`~/.kit/config.json` `/etc/kit.toml` `../sibling/README.md` https://example.com/src/a.ts",
      "`src/old.ts` was removed",
      "Create `src/local.yml`",
      "`linked/router.ts`",
      "Example: [the schema](db/schema.prisma)",
      '`Paths to read (e.g., "src/api.js")`',
      "`.claude/settings.json`",
      "[a](docs/user%20guide.md#legacy) [b](<docs/user guide.md#Getting-Started>) [c](src/rateLimit.ts#L3) [d](#top)",
      "<!-- `src/commented.ts` -->",
    ];
    const app = project({ ...files, "AGENTS.md": lines(...rules.map((row) => `- ${row}`)) }, { git });
    symlinkSync("src/http", join(app.root, "linked"));
    expect(await found(app)).toEqual([]);
  });

  test("follows renames through history, and fixes them in the style of each reference", async () => {
    const rules = (file, folder, leaf) =>
      lines(
        `See \`${file}:3\` and [it](../${file}), not \`src/gone.ts\`.`,
        `Also \`${folder}/\`.`,
        "```",
        "src/",
        `└── ${leaf}`,
        "```",
      );
    const app = project(
      {
        "shop/AGENTS.md": rules("src/tax.ts", "lib/ui", "tax.ts"),
        "src/tax.ts": source("tax"),
        "src/gone.ts": "1",
        "lib/ui/a.ts": "2",
      },
      { git: true },
    );
    move(app, "src/tax.ts", "src/duty.ts");
    move(app, "lib/ui", "web/ui");
    app.remove("src/gone.ts");
    app.commit();
    move(app, "src/duty.ts", "src/levy.ts");
    const { fixed, findings } = await app.open().doctor({ fix: true });
    expect(app.read("shop/AGENTS.md")).toBe(rules("src/levy.ts", "web/ui", "levy.ts"));
    expect(fixed).toHaveLength(4);
    expect(findings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^src\/gone.ts was deleted in \w{7}\.$/),
    ]);
  });

  test("a namesake in another package does not hide a deletion", async () => {
    const app = project({ "CLAUDE.md": "`src/env.ts`", "src/env.ts": "1", "apps/shop/src/env.ts": "2" }, { git: true });
    app.remove("src/env.ts");
    app.commit();
    expect(await found(app)).toEqual(["1 src/env.ts -> apps/shop/src/env.ts"]);
  });

  test("is silent on a branch, another project's file and a line that knows of the move", async () => {
    const app = project({ "test/repo/refs/origin/main": "1", "src/tax.ts": source("tax") }, { git: true });
    app.write({ "CLAUDE.md": "- Merge `origin/main`.\n- See `other-rs/core/load.rs`.\n- `src/tax.ts` is gone.\n" });
    app.commit();
    app.remove("test");
    move(app, "src/tax.ts", "src/levy.ts");
    app.write({ "CLAUDE.md": app.read("CLAUDE.md").replace("is gone", "was moved") });
    app.commit();
    expect(await found(app)).toEqual([]);
  });

  test("is silent on a name that the code goes on using after its file went", async () => {
    const app = project(
      {
        "CLAUDE.md": lines("- `.kit/plans/`", "- `src/tax.ts`", "- `rates.json`"),
        ".kit/plans/a.txt": "1",
        "rates.json": "2",
        "src/tax.ts": "3",
        "src/load.ts": 'read("rates.json");',
      },
      { git: true },
    );
    for (const path of [".kit", "rates.json", "src/tax.ts"]) app.remove(path);
    app.commit();
    expect(await found(app)).toEqual(["1 .kit/plans/", "2 src/tax.ts", "3 rates.json"]);
    app.write({ "src/plan.ts": 'makeFolder(".kit/plans"); // as src/tax.ts did' });
    app.commit();
    expect(await found(app)).toEqual(["2 src/tax.ts", "3 rates.json"]);
  });

  test("with a history that never saw them, reports files in code spans but not commands or folders", async () => {
    const rules = lines("- `src/old/gone.ts`", "- `src/plugins/`", "- `node src/seed.js`");
    const app = project({ "CLAUDE.md": rules, "src/tax.ts": "1" }, { git: true });
    expect(await found(app)).toHaveLength(3);
    app.write({ "src/tax.ts": "2" });
    app.commit();
    expect(await found(app)).toEqual(["1 src/old/gone.ts"]);
  });

  test("a drawn tree may be headed by a name that a folder inside it has too", async () => {
    const rules = lines("```", "shop/", "├── src/shop/cart.py", "└── setup.py", "```");
    const app = project({ "shop/CLAUDE.md": rules, "shop/src/shop/cart.py": "1", "shop/setup.py": "2" }, { git: true });
    move(app, "shop", "python");
    app.commit();
    expect(await found(app)).toEqual([]);
  });

  test("does not fix a move among files with the same content", async () => {
    const app = project({ "CLAUDE.md": "`src/a.py`", "src/a.py": "pass", "src/b.py": "pass" }, { git: true });
    move(app, "src/a.py", "src/d.py");
    move(app, "src/b.py", "src/c.py");
    app.commit();
    expect((await app.open().doctor({ fix: true })).fixed).toEqual([]);
  });

  test.each([
    ["BOM and CRLF", (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
    ["UTF-16LE", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Latin-1", (text) => Buffer.from(text, "latin1")],
  ])("a fix keeps a file's %s", async (_name, encode) => {
    const app = project(
      { "CLAUDE.md": encode("# Café\n\n`src/tax.ts`\n"), "src/tax.ts": source("tax") },
      { git: true },
    );
    move(app, "src/tax.ts", "src/levy.ts");
    await app.open().doctor({ fix: true });
    expect(readFileSync(join(app.root, "CLAUDE.md"))).toEqual(encode("# Café\n\n`src/levy.ts`\n"));
  });
});

describe("scripts", () => {
  const manifests = {
    "package.json": JSON.stringify({
      scripts: { lint: "eslint .", "test:unit": "vitest" },
      devDependencies: { "@playwright/test": "1" },
    }),
    "site/package.json": JSON.stringify({ name: "site", scripts: { "site:build": "astro build" } }),
    Makefile: "FLAGS := -a\nall docs: lint\n\ttrue\nimage-%:\n\ttrue\n",
    justfile: "alias s := serve\nmod db\nserve port='80':\n  true\n",
  };

  test("finds missing scripts, targets and recipes", async () => {
    const commands = [
      "npm run build",
      "npm test",
      "yarn unit-test",
      "bun run dev",
      "pnpm --filter site lint",
      "make -j4 all deploy",
      "just stop",
    ];
    expect(
      await found(
        project({ ...manifests, "CLAUDE.md": lines("```bash", ...commands.map((row) => `$ CI=1 ${row} # go`), "```") }),
      ),
    ).toEqual([
      "2 npm run build",
      "3 npm test",
      "4 yarn unit-test -> yarn test:unit",
      "5 bun run dev",
      "6 pnpm --filter site lint",
      "7 make -j4 all deploy",
      "8 just stop",
    ]);
  });

  test("knows built-ins, flags, programs and other packages", async () => {
    const commands = [
      "pnpm install",
      "pnpm -r lint",
      "pnpm eslint .",
      "pnpm playwright test",
      "npm run site:build",
      "npm run <script>",
      "bun test",
      "yarn workspace site site:build",
      "make -C site docs V=1",
      "make image-web",
      "just s 8080",
      "just db reset",
    ];
    const rules = `${commands.map((row) => `- \`${row}\``).join("\n")}\n\nWe use pnpm workspaces, so make sure to just try.`;
    expect(await found(project({ ...manifests, "CLAUDE.md": rules }))).toEqual([]);
  });

  test("fixes a script that history saw renamed", async () => {
    const app = project({ ...manifests, "CLAUDE.md": "We lint with `pnpm lint --fix`." }, { git: true });
    app.write({ "package.json": manifests["package.json"].replace('"lint"', '"check"') });
    app.commit();
    await app.open().doctor({ fix: true });
    expect(app.read("CLAUDE.md")).toBe("We lint with `pnpm check --fix`.");
  });
});

test("reports only the symbols that the project once defined", async () => {
  const rules = lines(
    "- `addTax()`",
    "- `Cart.drop_item`",
    "- `useEffect`",
    "- `keptTotal`",
    "- `oldTotal` was removed",
  );
  const cart = lines("class Cart:", "    def size(self):", "        return 0");
  const app = project(
    {
      "CLAUDE.md": rules,
      "tax.ts": source("addTax"),
      "sum.ts": source("keptTotal") + source("oldTotal"),
      "cart.py": `${cart}    def drop_item(self):\n        pass\n`,
    },
    { git: true },
  );
  app.write({ "tax.ts": source("addLevy"), "sum.ts": source("keptTotal") });
  app.commit();
  app.write({ "cart.py": cart });
  expect(await found(app)).toEqual(["1 addTax -> addLevy!", "2 Cart.drop_item"]);
});

test("comments silence a line, a block, a range or one type", async () => {
  const rules = lines(
    "`src/a.ts` <!-- wikiplane-ignore -- kept for a plug-in -->",
    "`src/b.ts` <!-- wikiplane-ignore missing_script -->",
    "<!-- wikiplane-ignore -->",
    "```sh",
    "node src/c.ts",
    "```",
    "<!-- wikiplane-ignore-start -->",
    "",
    "`src/d.ts`",
    "<!-- wikiplane-ignore-end -->",
    "",
    "`src/e.ts`",
  );
  const app = project({
    "src/x.ts": "",
    "CLAUDE.md": rules,
    "AGENTS.md": "`src/f.ts`\n\n<!-- wikiplane-ignore-file -->",
  });
  expect(await found(app)).toEqual(["2 src/b.ts", "12 src/e.ts"]);
});

test("any text gives findings on lines that exist", async () => {
  const app = project({ "src/a.ts": "", "package.json": "{}", Makefile: "" });
  const graph = app.open();
  const piece = fc.constantFrom(
    ..."` ``` \n \n [ ]( ) @ # ../ ./ / \\ src/ a.ts b.md % <!-- --> ├── : * --- \0 é".split(" "),
    " ",
    "npm run ",
    "make ",
  );
  let checked = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 60, size: "max" }), async (pieces) => {
      const text = pieces.join("");
      app.write({ "CLAUDE.md": text });
      const { findings } = await graph.doctor();
      for (const { line } of findings) expect(text.split("\n")[line - 1]).toBeDefined();
      checked += findings.length;
    }),
    { seed: 6, numRuns: 100 },
  );
  expect(checked).toBeGreaterThan(0);
});

describe("the command", () => {
  const files = { "my app, 2/CLAUDE.md": "# Rules\n`src/gone.ts`\n" };

  test("prints each format, and exits 1 for an error", () => {
    const app = project(files, { git: true });
    const run = (...args) => app.run("doctor", "my app, 2", ...args);
    expect(run()).toEqual({
      status: 1,
      stdout:
        "CLAUDE.md:2: error: src/gone.ts (broken_path)\n  src/gone.ts does not exist.\n\nChecked 1 file (CLAUDE.md): 1 error, 0 warnings.\n",
      stderr: "",
    });
    expect(JSON.parse(run("--json").stdout)).toEqual({
      files: ["CLAUDE.md"],
      findings: [
        {
          type: "broken_path",
          severity: "error",
          ruleFile: "CLAUDE.md",
          line: 2,
          reference: "src/gone.ts",
          message: "src/gone.ts does not exist.",
        },
      ],
    });
    expect(run("--format", "github").stdout).toBe(
      "::error file=my app%2C 2/CLAUDE.md,line=2,title=broken_path::src/gone.ts does not exist.\n",
    );
    expect(JSON.parse(run("--format", "sarif").stdout).runs[0].results).toMatchObject([
      {
        ruleId: "broken_path",
        level: "error",
        locations: [
          { physicalLocation: { artifactLocation: { uri: "my%20app%2C%202/CLAUDE.md" }, region: { startLine: 2 } } },
        ],
      },
    ]);
    expect(run("--format", "xml")).toMatchObject({ status: 2, stdout: "" });
  });

  test("a warning fails only with --strict, and no rule file is no failure", () => {
    const app = project({ "package.json": "{}" });
    expect(app.run("doctor")).toMatchObject({ status: 0, stderr: expect.stringContaining("No rule files") });
    app.write({ "CLAUDE.md": "`npm run lint`" });
    expect([app.run("doctor").status, app.run("doctor", "--strict").status]).toEqual([0, 1]);
  });
});

test("checks the pages wherever wikiDir puts them", async () => {
  const app = project({
    ".wikiplane/config.json": '{"wikiDir": "docs/kb"}',
    "docs/kb/notes/ours.md": "[gone](ours-gone.md)\n",
    "wiki/notes/theirs.md": "[gone](theirs-gone.md)\n",
  });
  expect((await app.open().doctor()).files).toEqual(["docs/kb/notes/ours.md"]);
});
