// Finds the regular expressions in the source, and makes from each the inputs that it is most likely to be slow on.
import { readFileSync } from "node:fs";
import ts from "typescript";

const ALPHABET = [..." \t\naAzZ_09é文!\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~\r"];
const ENDINGS = ["", "\0", "x\r\0", "\n\0", " !"];
const PART =
  /\((?:\?(?:[:=!]|<[=!]|<\w+>))?|[)|^$]|[*+?]\??|\{\d+,?\d*\}\??|\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u\w{4}|x\w\w|k<\w+>|.)|./gsu;

/** Literals, and `new RegExp` of templates whose parts are constants of the same file. Other parts stand as a word. */
export function patternsIn(file) {
  const source = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest);
  const constants = new Map();
  const patterns = [];
  const textOf = (node, isRaw) => {
    const read = (part) => (isRaw ? part.rawText : part.text);
    if (ts.isTaggedTemplateExpression(node)) return textOf(node.template, true);
    if (ts.isStringLiteralLike(node) || ts.isNumericLiteral(node)) return read(node);
    if (ts.isRegularExpressionLiteral(node)) return node.text.slice(1, node.text.lastIndexOf("/"));
    if (ts.isPropertyAccessExpression(node) && node.name.text === "source") return textOf(node.expression);
    if (ts.isBinaryExpression(node)) return textOf(node.left) + textOf(node.right);
    if (ts.isIdentifier(node) && constants.has(node.text)) return constants.get(node.text);
    if (!ts.isTemplateExpression(node)) return "word";
    return read(node.head) + node.templateSpans.map((span) => textOf(span.expression) + read(span.literal)).join("");
  };
  const visit = (node) => {
    const add = (text, flags) => {
      const line = source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
      patterns.push({ line, pattern: new RegExp(text, flags) });
    };
    if (ts.isVariableDeclaration(node) && node.initializer) constants.set(node.name.text, textOf(node.initializer));
    if (ts.isRegularExpressionLiteral(node)) add(textOf(node), node.text.slice(node.text.lastIndexOf("/") + 1));
    if (ts.isNewExpression(node) && node.expression.text === "RegExp") {
      const [text, flags] = node.arguments;
      add(textOf(text), flags?.text ?? "");
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return patterns;
}

/** Alternatives, each a list of items: the characters that one place takes, or a group. */
function parse(parts, flags) {
  const alternatives = [[]];
  for (let part = parts.shift(); part !== undefined && part !== ")"; part = parts.shift()) {
    const items = alternatives.at(-1);
    if (part === "|") alternatives.push([]);
    else if (part[0] === "(") items.push({ group: parse(parts, flags), least: /[=!]$/.test(part) ? 0 : 1, most: 1 });
    else if (/^(?:[*+?]|\{\d)/.test(part)) {
      const least = part[0] === "+" ? 1 : Math.min(40, Number(/\d+/.exec(part)?.[0] ?? 0));
      Object.assign(items.at(-1), { least, most: part[0] === "?" ? 1 : /^\{\d+\}/.test(part) ? least : least + 2 });
    } else if (/^(?:[$^]|\\[bBk1-9])/.test(part)) items.push({ characters: [""], least: 1, most: 1 });
    else {
      const one = new RegExp(`^${part}$`, flags);
      const characters = [...new Set([...ALPHABET, ...part])].filter((character) => one.test(character));
      items.push({ characters, least: 1, most: 1 });
    }
  }
  return alternatives;
}

/** Beginnings of matches, with a stretch of each repeated and then an end that fails. */
export function shapesFor(pattern, random, count) {
  const tree = parse(pattern.source.match(PART), pattern.flags.replace(/[gym]/g, ""));
  const walk = (alternatives, favourite) =>
    random.pick(alternatives).flatMap(({ group, characters, least, most }) =>
      Array.from({ length: least + random.below(most - least + 1) }, () => {
        if (group) return walk(group, favourite);
        // Two places that take the same character are what makes a match ambiguous.
        return characters.includes(favourite) && random.below(4) ? favourite : (random.pick(characters) ?? "");
      }).flat(),
    );
  const written = [..."  a1\n", ...pattern.source];
  const runs = [...new Set(written)].map((unit) => ({ before: "x", unit, after: "\0" }));
  const walks = Array.from({ length: count }, () => {
    const pieces = walk(tree, random.pick(written));
    const start = random.below(3) ? random.below(pieces.length) : 0;
    const end = start + 1 + (random.below(2) ? 0 : random.below(pieces.length - start));
    const before = random.pick(["", "", "x", "x "]) + pieces.slice(0, start).join("");
    return { before, unit: pieces.slice(start, end).join("") || " ", after: random.pick(ENDINGS) };
  });
  return [...runs, ...walks];
}
