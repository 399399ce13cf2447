// Stands between a client and a server on loopback, so that a test can break the line.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** `holdAt(text)` resolves when the client sends that text; it and all that follows never arrives. `cut` ends every connection. */
export async function relayTo(port) {
  const sockets = new Set();
  let trap = null;
  const cut = () => {
    for (const socket of sockets) socket.destroy();
    trap = null;
  };
  const server = createServer((client) => {
    const upstream = connect(port, "127.0.0.1");
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(socket.setNoDelay());
      socket.on("error", () => {}).on("close", () => other.destroy());
    }
    upstream.pipe(client);
    client.on("data", (chunk) => {
      if (trap && chunk.includes(trap.text)) trap.spring();
      if (!trap?.isSprung) upstream.write(chunk);
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    cut();
    server.close();
  });
  return {
    through: (url) => url.replace(`:${port}/`, `:${server.address().port}/`),
    cut,
    holdAt: (text) =>
      new Promise((resolve) => {
        trap = { text, spring: () => resolve(Object.assign(trap, { isSprung: true })) };
      }),
  };
}
