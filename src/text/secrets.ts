// Keeps credentials out of the index, and so out of every answer.

const SECRET_NAME =
  /^(?:\.env(?:[._-].*|rc)?|.*\.env|id_(?:rsa|dsa|ecdsa|ed25519)(?:_.*)?|.*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate)|\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dev\.vars)|_netrc|credentials(?:\.json)?)$/i;
/** `vite.env.ts` and `.env.d.ts` are code. */
const SOURCE_SUFFIX = /\.(?:[cm]?[jt]sx?|py|go|rs|rb)$/i;

const PRIVATE_KEY =
  /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!----)){0,16000}(?:-----END [A-Z0-9 ]{0,30}-----)?/g;
const TOKEN =
  /\b(?:(?:AKIA|ASIA)[0-9A-Z]{16}\b|gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|sk-(?:ant-|proj-)[\w-]{20,}|sk-[A-Za-z0-9]{32,}|[sr]k_live_\w{20,}|AIza[\w-]{35}|npm_[A-Za-z0-9]{36}|hf_[A-Za-z]{34})/g;
const URL_PASSWORD = /(:\/\/[\w.%+-]{0,100}:)[^\s@/'"`${}<>]{3,200}@/g;
const REDACTED = "[redacted]";

export function isSecretFileName(name: string): boolean {
  return SECRET_NAME.test(name) && !SOURCE_SUFFIX.test(name);
}

export function isPrivateKeyFile(text: string): boolean {
  return /^\s*(?:-----BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-)/.test(text.slice(0, 200));
}

/** Replaces private keys, well-known kinds of token and passwords in URLs. Every line keeps its number. */
export function redactSecrets(text: string): string {
  const withoutKeys = text.includes("PRIVATE KEY") ? text.replace(PRIVATE_KEY, redactKeyBlock) : text;
  return withoutKeys.replace(TOKEN, REDACTED).replace(URL_PASSWORD, `$1${REDACTED}@`);
}

/** Only the encoded runs go, so that code which merely names the marker keeps its syntax. */
function redactKeyBlock(block: string): string {
  const encoded =
    /(?<!\\)[A-Za-z0-9+/]{40,}={0,2}|(?<=^[ \t"'`]{0,40}|\\n)[A-Za-z0-9+/]+={0,2}(?=(?:\\n|["'`+,\s]){1,60}-----END)/gm;
  return block.replace(encoded, REDACTED);
}
