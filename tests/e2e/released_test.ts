// What was written against release 0.1.0, or stored with it, keeps working. tests/released holds what it answered.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CALLS, LAST } from "../released/calls.ts";
import { COMMANDS } from "../released/commands.ts";
import { assertKept, breaks, stable, storedFiles } from "../released/record.ts";
import { nextpdf, succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import { Session, tokenIn } from "../support/session.ts";

/** The others print for a person, in words that may change. */
const PRINT_DATA = ["text", "search", "compare", "pii", "fields"];

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => name.replaceAll("\\", "/")).sort();

/** `@name` stands for the content of that file. */
function filledIn(value, folder) {
  if (Array.isArray(value)) return value.map((item) => filledIn(item, folder));
  return typeof value === "string" && value.startsWith("@")
    ? Deno.readTextFileSync(join(folder, value.slice(1))).trim()
    : value;
}

/** What a reader gets from a PDF, whatever its bytes and the order in which it is drawn. */
async function contentOf(bytes) {
  const { pages, info, outline } = await readBack(bytes);
  return {
    title: info.Title,
    author: info.Author,
    language: info.Language,
    outline: outline?.map(({ title }) => title),
    pages: pages.map(({ width, height, lines }) => ({
      size: `${width.toFixed(1)} x ${height.toFixed(1)}`,
      words: (lines.join(" ").match(/[\p{L}\d]+([.,]\d+)*/gu) ?? []).sort().join(" "),
    })),
  };
}

/** Runs a line as a shell would, as far as quotes, variables, `<` and `>` go. */
async function observeCommand(line, cwd) {
  const words = line.match(/('[^']*'|[^\s'])+/g).map((word) => word.replaceAll("'", ""));
  const env = { SOURCE_DATE_EPOCH: "1772323200" };
  for (let pair; (pair = /^([A-Z_]+)=(.*)/.exec(words[0])); words.shift()) env[pair[1]] = filledIn(pair[2], cwd);
  const [output, input] = [">", "<"].map((mark) => words.at(-2) === mark ? join(cwd, words.splice(-2)[1]) : undefined);

  const before = filesIn(cwd);
  const { code, bytes, stdout } = await nextpdf(words, { cwd, env, stdin: input && Deno.readFileSync(input) });
  if (output) Deno.writeFileSync(output, bytes);
  const made = filesIn(cwd).filter((name) => !before.includes(name));
  const observed = { code, made };
  if (words.includes("--json")) observed.json = stable(JSON.parse(stdout), cwd);
  else if (PRINT_DATA.includes(words[0])) observed.stdout = stdout;
  // A visible signature prints the time.
  for (const name of words[0] === "sign" ? [] : made.filter((name) => name.endsWith(".pdf"))) {
    observed[name] = await contentOf(Deno.readFileSync(join(cwd, name)));
  }
  return observed;
}

for (const [group, lines] of Object.entries(COMMANDS)) {
  Deno.test(`the released commands give what they gave: ${group}`, async () => {
    const [cwd, observed] = [storedFiles(), {}];
    for (const line of lines) observed[line] = await observeCommand(line, cwd);
    assertKept(`commands_${group}`, observed);
  });
}

for (const [group, calls] of Object.entries(CALLS)) {
  Deno.test(`the released tools give what they gave: ${group}`, async () => {
    const [cwd, observed] = [storedFiles(), {}];
    const configured = { args: ["mcp", "--config=settings.yaml"], env: { NEXTPDF_MCP_TEMP_DIR: "" } };
    await using server = await Session.start({ cwd, ...group === "configured" && configured });
    let last;
    for (const [at, [name, given]] of calls.entries()) {
      const args = Object.fromEntries(
        Object.entries(given).map(([key, value]) => [key, value === LAST ? last : filledIn(value, cwd)]),
      );
      const first = await server.call(name, args);
      const token = first.content[0].text && tokenIn(first);
      const { isError, content, structuredContent: data } = token
        ? await server.call(name, { ...args, _confirmation_token: token })
        : first;
      if (data) assert.deepEqual(JSON.parse(content[0].text), data);
      last = data?.document_id ?? last;
      const blocks = isError || data ? undefined : content.map(({ text, mimeType }) => text ?? mimeType);
      observed[`${at + 1} ${name}`] = stable({ challenged: Boolean(token), isError, data, blocks }, cwd);
    }
    assertKept(`calls_${group}`, observed);
  });
}

Deno.test("every released tool keeps its arguments, and needs no new one", async () => {
  await using server = await Session.start();
  const { protocolVersion, serverInfo, capabilities } = server.initialized.result;
  const { risk_model_version, hitl_enabled } = capabilities.nextpdf;
  const observed = { initialize: { protocolVersion, name: serverInfo.name, risk_model_version, hitl_enabled } };
  const withoutWording = (key, value) => key === "description" ? undefined : value;
  for (
    const { name, inputSchema: { properties, required = [] }, annotations } of (await server.request("tools/list"))
      .result.tools
  ) {
    observed[name] = JSON.parse(JSON.stringify({ properties, required, annotations }, withoutWording));
  }
  assertKept("tools", observed);
});

Deno.test("every released command keeps its options", async () => {
  const observed = {};
  for (
    const name of (await succeed(["--help"])).stdout.split("Commands:\n")[1].split("\n\n")[0].match(
      /(?<=^ {2})[\w-]+/gm,
    )
  ) {
    const options = (await succeed([name, "--help"])).stdout.matchAll(/^ {2}(?:-(\w), | {4})--([\w-]+)( \S)?/gm);
    observed[name] = Object.fromEntries(
      options.map(([, short, long, value]) => [long, { short, takes_value: Boolean(value) }]),
    );
  }
  assertKept("options", observed);
});

Deno.test("the comparison lets a result gain, and notices what it loses or changes", () => {
  const old = { position: { y: 16 }, fonts: ["a"], files: ["a"] };
  assert.deepEqual(breaks(old, { position: { y: 16.01, z: 1 }, fonts: ["b", "a"], files: ["a"], more: 1 }, ""), []);
  for (const change of [{ position: { y: 16.1 } }, { position: {} }, { fonts: ["b"] }, { files: ["a", "b"] }]) {
    assert.equal(breaks(old, { ...old, ...change }, "").length, 1);
  }
});
