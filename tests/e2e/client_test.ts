// The official client, in both generations of the protocol.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { connect as connectClient, GENERATIONS } from "../support/official_client.ts";
import { referenceExchange } from "../support/reference_exchange.ts";

async function connect(mode, { approval = "token", answer = undefined } = {}) {
  const host = await connectClient(mode, {
    env: { NEXTPDF_MCP_APPROVAL: approval },
    capabilities: answer ? { elicitation: {} } : {},
    handlers: answer ? { "elicitation/create": ({ params }) => answer(params.message) } : {},
  });
  const save = async (more = {}) => {
    const { document_id } = await host.ok("create_pdf");
    return host.call("output_pdf", { document_id, file_path: "a.pdf", ...more });
  };
  return { ...host, save, file: join(host.cwd, "a.pdf") };
}

for (const [generation, mode] of GENERATIONS) {
  Deno.test(`the ${generation} client runs the reference exchange`, async () => {
    await using host = await connect(mode);
    const { tools } = await host.client.listTools();
    assert.equal(host.client.getServerCapabilities().experimental.nextpdf.tool_count, tools.length);
    await referenceExchange(host.call, host.file);
  });

  Deno.test(`the ${generation} client asks the person, and only a yes writes the file`, async () => {
    const [asked, actions] = [[], ["decline", "cancel", "accept"]];
    await using host = await connect(mode, {
      approval: "elicit",
      answer: (message) => ({ action: actions[asked.push(message) - 1], content: {} }),
    });
    for (const _ of ["decline", "cancel"]) assert.match((await host.save()).content[0].text, /did not approve/);
    assert.equal(existsSync(host.file), false);
    assert.equal((await host.save()).structuredContent.file_path, host.file);
    assert.equal(asked.length, 3);
    assert.ok(asked[2].includes(host.file) && existsSync(host.file));
  });

  Deno.test(`a ${generation} client that cannot ask gets nothing gated, token or not`, async () => {
    await using host = await connect(mode, { approval: "elicit" });
    const result = await host.save({ _confirmation_token: "confirm_00" });
    assert.ok(result.isError && /cannot ask/.test(result.content[0].text));
    assert.equal(existsSync(host.file), false);
  });
}
