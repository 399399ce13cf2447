// What a file is for, as far as its path tells. Ranking and blast radius put the product's own code first.

export type FileRole = "main" | "test" | "example" | "history" | "translation" | "vendored" | "generated";

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|__tests__|__mocks__|spec|testdata|test[-_]?suite|fixtures?|__fixtures__|e2e|[\w.-]+[-_.]tests?)\//i;
const TEST_PROJECT = /(?:^|\/)\w+Tests?\//;
const TEST_FILE = [
  /\.(?:test|spec|test-d|e2e|cy)\.\w+$/i, // JavaScript, TypeScript
  /(?:^|\/)(?:test_[^/]*|tests|conftest)\.py$/i,
  /(?:^|\/)(?:test[_-][^/]*|tests?)\.(?:rb|c|cc|cpp|sh|bash|rs)$/i,
  /[_-](?:test|tests|unittest|spec)\.(?:go|py|rb|rs|c|cc|cpp|cxx|sh|bash|exs|dart|lua)$/i,
  /(?:[a-z\d](?:Tests?|TestCase|Spec|IT)|(?:^|\/)Test[A-Z]\w*)\.(?:java|kt|kts|scala|cs|php|swift|groovy)$/,
  /\.(?:t|bats)$/i, // Perl, Bash
];
const EXAMPLE = /(?:^|\/)(?:_?examples?|samples?|demos?|bench(?:marks?|es)?|playground|docs?_src)\//i;
const HISTORY =
  /(?:^|\/)(?:(?:change(?:log|s)|history|news|release[-_]?notes)(?:[-_.][\w.-]*)?\.(?:md|rst|txt|adoc)$|changelog$|\.changeset\/|releases?\/.*\.(?:md|rst|txt)$)/i;
const TRANSLATION =
  /\.(?:po|pot|xlf|xliff|strings)$|(?:^|\/)(?:locales?|i18n|l10n|translations?)\/[a-z]{2,3}(?:[-_]\w+)?[/.]/i;
const VENDORED = /(?:^|\/)(?:vendor(?:ed)?|_vendor|third[-_]?party|node_modules)\//i;
const GENERATED =
  /\.(?:pb|gen|generated|g|designer)\.\w+$|_pb2(?:_grpc)?\.pyi?$|\.snap$|(?:^|\/)(?:__generated__|generated|[^/]+\.egg-info)\//i;

export function isTestPath(path: string): boolean {
  // In src/main/java/org/junit/test the folder is a package, not a test root.
  if (/(?:^|\/)src\/(?:main|[a-z]\w*Main)\//.test(path)) return false;
  return TEST_FOLDER.test(path) || TEST_PROJECT.test(path) || TEST_FILE.some((pattern) => pattern.test(path));
}

export function roleOfPath(path: string): FileRole {
  if (VENDORED.test(path)) return "vendored";
  if (TRANSLATION.test(path)) return "translation";
  if (isTestPath(path)) return "test";
  if (GENERATED.test(path)) return "generated";
  if (HISTORY.test(path)) return "history";
  return EXAMPLE.test(path) && !path.includes("src/main/") ? "example" : "main";
}
