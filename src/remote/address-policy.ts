// What kind of network an address belongs to. Pure: no name is resolved here.
import { isIPv4, isIPv6 } from "node:net";

/** `link-local` includes the clouds' metadata services. `reserved` is what no server should be at. */
export type AddressKind = "public" | "loopback" | "private" | "link-local" | "reserved";

const IPV4_IN_IPV6 = 0xffffn << 32n;
const LOW_32_BITS = 0xffff_ffffn;

/** The first that holds an address decides. */
const RANGES: [AddressKind, string[]][] = [
  ["loopback", ["127.0.0.0/8", "::1/128"]],
  [
    "link-local",
    [
      "169.254.0.0/16",
      "fe80::/10",
      "100.100.100.200/32",
      "168.63.129.16/32",
      "192.0.0.192/32",
      "fd00:ec2::/32",
      "fd20:ce::254/128",
    ],
  ],
  [
    "private",
    ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "198.18.0.0/15", "fc00::/7", "fec0::/10"],
  ],
  [
    "reserved",
    [
      "0.0.0.0/8",
      "192.0.0.0/24",
      "192.0.2.0/24",
      "198.51.100.0/24",
      "203.0.113.0/24",
      "224.0.0.0/3",
      "2001::/23",
      "2001:db8::/32",
    ],
  ],
  ["public", ["0.0.0.0/0", "2000::/3"]],
];

/** Takes an address as a resolver gives it, or as a URL's host. Anything else is `reserved`. */
export function addressKind(address: string): AddressKind {
  const bits = bitsOf(address.replace(/^\[(.*)\]$/, "$1").replace(/%.*$/, ""));
  if (bits === undefined) return "reserved";
  const target = carriedIpv4(bits) ?? bits;
  return RANGES.find(([, ranges]) => ranges.some((range) => isWithin(target, range)))?.[0] ?? "reserved";
}

/** Whether a page may be fetched for an agent. Even a user's leave does not open a metadata service. */
export function isOpenToAgents(address: string, allowsPrivate: boolean): boolean {
  const kind = addressKind(address);
  return kind === "public" || (allowsPrivate && (kind === "private" || kind === "loopback"));
}

/** NAT64 and 6to4 addresses lead to the IPv4 address inside them. */
function carriedIpv4(bits: bigint): bigint | undefined {
  if (isWithin(bits, "64:ff9b::/96")) return IPV4_IN_IPV6 | (bits & LOW_32_BITS);
  return isWithin(bits, "2002::/16") ? IPV4_IN_IPV6 | ((bits >> 80n) & LOW_32_BITS) : undefined;
}

function isWithin(bits: bigint, range: string): boolean {
  const [first = "", length] = range.split("/");
  const free = BigInt((isIPv4(first) ? 32 : 128) - Number(length));
  return bits >> free === (bitsOf(first) ?? 0n) >> free;
}

/** As 128 bits, with IPv4 mapped into IPv6, so that both spellings of an address are one. */
function bitsOf(address: string): bigint | undefined {
  if (!isIPv4(address) && !isIPv6(address)) return undefined;
  const canonical = new URL(`http://[${isIPv4(address) ? `::ffff:${address}` : address}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return BigInt(`0x${groups.map((group) => group.padStart(4, "0")).join("")}`);
}
