// The build gives this to the MCP SDK in place of its own shims for Node. Those load Ajv, 220 KB of code,
// to validate replies that we never ask for. The SDK's other validator is far smaller.
export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
export const { process } = globalThis;
