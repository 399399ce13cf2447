import { ProtocolError, ProtocolErrorCode, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import { WikiplaneError } from "../../model/errors.js";
import { percentDecoded } from "../../text/percent.js";
import type { Resource } from "../tools/tool.js";

const SLUG = "{slug}";

export function mountResources<Subject>(server: Server, resources: Resource<Subject>[], subject: () => Subject): void {
  const fixed = resources.filter(({ uri }) => !uri.endsWith(SLUG));
  const templates = resources.filter(({ uri }) => uri.endsWith(SLUG));
  const described = ({ name, title, description, mimeType }: Resource<Subject>): Omit<Resource, "uri" | "read"> => ({
    name,
    title,
    description,
    mimeType,
  });

  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: templates.map((template) => ({ uriTemplate: template.uri, ...described(template) })),
  }));
  server.setRequestHandler("resources/list", async () => {
    const members = await Promise.all(
      templates.map(async (template) =>
        ((await template.slugs?.(subject())) ?? []).map((slug) => ({
          uri: prefixOf(template) + encodeURIComponent(slug),
          name: slug,
          mimeType: template.mimeType,
        })),
      ),
    );
    return { resources: [...fixed.map((each) => ({ uri: each.uri, ...described(each) })), ...members.flat()] };
  });
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
    const resource = fixed.find((each) => each.uri === uri) ?? templates.find((each) => uri.startsWith(prefixOf(each)));
    if (!resource) throw new ResourceNotFoundError(uri);
    const { mimeType } = resource;
    try {
      const value = await resource.read(subject(), percentDecoded(uri.slice(prefixOf(resource).length)));
      return {
        contents: [{ uri, mimeType, text: mimeType === "text/markdown" ? String(value) : JSON.stringify(value) }],
      };
    } catch (error) {
      throw error instanceof WikiplaneError ? new ProtocolError(ProtocolErrorCode.InternalError, error.message) : error;
    }
  });
}

function prefixOf({ uri }: { uri: string }): string {
  return uri.replace(SLUG, "");
}
