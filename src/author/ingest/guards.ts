// What an agent may not have us read, unless the user's own config allows it. Pure.
import { WikiplaneError } from "../../model/errors.js";
import { addressKind, isOpenToAgents } from "../../remote/address-policy.js";
import { isSecretFileName } from "../../text/secrets.js";

const KEY_FOLDER =
  /(?:^|\/)(?:\.(?:ssh|aws|azure|gnupg|kube|docker|git|password-store)|\.config\/(?:gcloud|gh)|run\/secrets|keychains)\/|^\/(?:proc|sys|dev)\//i;
const KEY_NOTE =
  /^\.?(?:my[ ._-]?)?(?:credentials?|secrets?|passw(?:or)?ds?|(?:api|access|auth)[ ._-]?(?:keys?|tokens?)|tokens?|(?:recovery|backup)[ ._-]?codes)(?:\.(?:txt|json|ya?ml))?$/i;

export function isCredentialPath(path: string): boolean {
  const slashed = path.replaceAll("\\", "/");
  const name = slashed.slice(slashed.lastIndexOf("/") + 1);
  return (
    KEY_FOLDER.test(slashed) ||
    KEY_NOTE.test(name) ||
    isSecretFileName(name) ||
    isSecretFileName(name.replace(/\.txt$/i, ""))
  );
}

export function credentialRefusal(configPath: string): WikiplaneError {
  const hint = `A person can ingest it with \`wikiplane ingest\`, or set "allowCredentialFiles": true in ${configPath}.`;
  return new WikiplaneError("bad-source", "may hold credentials, so it is refused.", hint);
}

interface AddressRule {
  isAgent: boolean;
  allowsPrivate: boolean;
  configPath: string;
}

/**
 * The check for one fetch. A person may name any host, but a public page may not send even their request on to a
 * private one.
 */
export function addressCheck({ isAgent, allowsPrivate, configPath }: AddressRule): (address: string, url: URL) => void {
  let named: { url: URL; isPublic: boolean } | undefined;
  return (address, url) => {
    const kind = addressKind(address);
    named ??= { url, isPublic: kind === "public" };
    if (!isAgent && url === named.url) return;
    if (isOpenToAgents(address, allowsPrivate || (!isAgent && !named.isPublic))) return;
    const setting = isOpenToAgents(address, true) ? `, or set "allowPrivateAddresses": true in ${configPath}` : "";
    throw new WikiplaneError(
      "bad-source",
      `${url.host} is not a public address but a private one (${kind}), so it is refused.`,
      `A person can give that URL to \`wikiplane ingest\`${setting}.`,
    );
  };
}
