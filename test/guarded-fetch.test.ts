import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { WikiplaneError } from "../src/model/errors.js";
import { addressKind, isOpenToAgents } from "../src/remote/address-policy.js";
import { guardedFetch } from "../src/remote/guarded-fetch.js";
import { serve } from "./support/loopback.js";

// These addresses are only classified. Nothing is sent to any but the test's own servers.
test.each(
  Object.entries({
    public: ["8.8.8.8", "172.32.0.1", "100.128.0.1", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"],
    loopback: ["127.0.0.1", "127.255.0.9", "::1", "[::1]", "::ffff:7f00:1", "2002:7f00:1::"],
    private: ["10.1.2.3", "172.31.255.255", "192.168.0.1", "100.64.0.1", "fd12::1", "64:ff9b::10.0.0.1"],
    "link-local": ["169.254.169.254", "fe80::1%eth0", "fd00:ec2::254", "100.100.100.200", "::ffff:169.254.0.1"],
    reserved: ["0.0.0.0", "::", "::127.0.0.1", "224.0.0.1", "255.255.255.255", "ff02::1", "2001::1", "example.com", ""],
  }),
)("%s addresses", (kind, addresses) => {
  for (const address of addresses) {
    expect([address, addressKind(address)]).toEqual([address, kind]);
    expect(isOpenToAgents(address, false)).toBe(kind === "public");
    expect(isOpenToAgents(address, true)).toBe(["public", "loopback", "private"].includes(kind));
  }
});

test("an IPv4 address is of one kind however IPv6 carries it", () => {
  const property = fc.property(fc.ipV4(), fc.ipV6(), (address, other) => {
    for (const prefix of ["::ffff:", "64:ff9b::"]) expect(addressKind(prefix + address)).toBe(addressKind(address));
    expect(addressKind(other.toUpperCase())).toBe(addressKind(`[${other}]`));
  });
  fc.assert(property, { seed: 3 });
});

const get = (url, more = {}) =>
  guardedFetch(new URL(url), { timeoutMs: 5000, maxBytes: 2048, maxRedirects: 3, checkAddress() {}, ...more });

test("each hop is checked by its resolved address before anything is sent, and keeps no credentials", async () => {
  const seen = [];
  const target = await serve((request, response) => seen.push(request.headers) && response.end("Here"));
  const named = target.replace("127.0.0.1", "localhost");
  const start = await serve((_, response) => response.writeHead(302, { location: named }).end());
  const checkAddress = (address, url) => {
    if (url.origin === named) throw new WikiplaneError("bad-source", `Refused as ${addressKind(address)}.`);
  };
  await expect(get(start, { checkAddress })).rejects.toThrow("Refused as loopback.");
  expect((await get(start, { maxRedirects: 0 })).status).toBe(302);
  expect(seen).toEqual([]);
  const { url, body } = await get(start, { headers: { authorization: "Bearer x", accept: "text/html" } });
  expect([url.origin, String(body)]).toEqual([named, "Here"]);
  expect([seen[0].authorization, seen[0].accept]).toEqual([undefined, "text/html"]);
});

test("time, size and redirects are limited", async () => {
  const routes = {
    "/loop": (response) => response.writeHead(301, { location: "/loop" }).end(),
    "/file": (response) => response.writeHead(301, { location: "file:///nothing" }).end(),
    "/declared": (response) => response.writeHead(200, { "content-length": 1e9 }).write("a"),
    "/endless": (response) => response.write("a".repeat(4096)),
    "/bomb": (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("a".repeat(1e6))),
    "/packed": (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("Small")),
    "/garbled": (response) => response.writeHead(200, { "content-encoding": "gzip" }).end("Not gzip"),
    "/slow": (response) => response.write("a"),
  };
  const origin = await serve((request, response) => routes[request.url](response));
  await expect(get(`${origin}/loop`)).rejects.toThrow("more than 3 times");
  await expect(get(`${origin}/file`)).rejects.toThrow("Only http");
  for (const path of ["/declared", "/endless", "/bomb"])
    await expect(get(origin + path)).rejects.toThrow("larger than 2 KiB");
  expect(String((await get(`${origin}/packed`)).body)).toBe("Small");
  await expect(get(`${origin}/garbled`)).rejects.toThrow("cannot be read");
  await expect(get(`${origin}/slow`, { timeoutMs: 50 })).rejects.toThrow("took longer");
  await expect(get(`${origin}/slow`, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});
