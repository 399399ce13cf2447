import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** Serves on a loopback port until the test ends, and gives its URL. */
export async function serve(handle) {
  const server = createServer(handle);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
