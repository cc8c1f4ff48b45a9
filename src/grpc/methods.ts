// The methods of proto/nextpdf/v1/nextpdf.proto, apart from the transport.
import { parseJsonObject } from "../base/parse_data.ts";
import { jsonSchemaOf } from "../base/validate.ts";
import { listingOf, resultSchemaOf, TOKEN_ARGUMENT } from "../executor/listing.ts";
import { TOKEN_SECONDS } from "../mcp/tokens.ts";
import { type Client, Unconfirmed } from "../service/client.ts";
import { fieldsOf } from "../service/results.ts";

/** Well under the 4 MiB that clients take in one message. */
const CHUNK_BYTES = 256 * 1024;

type Files = Record<string, Uint8Array>;

export interface CallToolRequest {
  name: string;
  arguments_json: string;
  files: Files;
  store_pdf: boolean;
  confirmation_token: string;
}

export interface RenderRequest {
  request_json: string;
  files: Files;
}

/** Each is a view of the whole message, all of which would be copied to the worker. */
function uploadsOf(files: Files): Map<string, Uint8Array> {
  return new Map(Object.entries(files).map(([name, bytes]) => [name, new Uint8Array(bytes)]));
}

export function listTools({ registry }: Client): object {
  return {
    tools: registry.enabled.map((entry) => {
      const { name, description, inputSchema } = listingOf(entry);
      return {
        name,
        description,
        tier: entry.tool.tier,
        risk: entry.risk,
        input_schema_json: JSON.stringify(inputSchema),
        result_schema_json: JSON.stringify(jsonSchemaOf(resultSchemaOf(entry.tool))),
      };
    }),
  };
}

export async function callTool(client: Client, request: CallToolRequest, signal: AbortSignal): Promise<object> {
  const { name, arguments_json, files, store_pdf, confirmation_token } = request;
  client.require(name);
  const args = parseJsonObject(arguments_json || "{}", "arguments_json");
  if (confirmation_token) args[TOKEN_ARGUMENT] = confirmation_token;
  try {
    const result = await client.run({ name, args, uploads: uploadsOf(files), returnsPdf: !store_pdf }, { signal });
    return { result_json: JSON.stringify(fieldsOf(result)), pdf: result.pdf, png: result.png };
  } catch (error) {
    if (!(error instanceof Unconfirmed)) throw error;
    return {
      challenge: { details: error.details, confirmation_token: error.token, expires_in_seconds: TOKEN_SECONDS },
    };
  }
}

export async function render(
  client: Client,
  { request_json, files }: RenderRequest,
  signal: AbortSignal,
  send: (event: object) => void,
): Promise<void> {
  const args = parseJsonObject(request_json || "{}", "request_json");
  const progress = (done: number, total = 0): void => send({ progress: { done, total } });
  const result = await client.run({ name: "render", isRecipe: true, args, uploads: uploadsOf(files) }, {
    signal,
    progress,
  });
  for (let at = 0; at < result.pdf!.length; at += CHUNK_BYTES) {
    send({ chunk: result.pdf!.subarray(at, at + CHUNK_BYTES) });
  }
  send({ result_json: JSON.stringify(fieldsOf(result)) });
}
