// The build gives this to the MCP SDK in place of its own shims for Node. Those load Ajv, a fifth of the server's
// start-up, to validate replies that we never ask for; the SDK's other validator does the same in a tenth of the code.
export { default as process } from "node:process";
export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
