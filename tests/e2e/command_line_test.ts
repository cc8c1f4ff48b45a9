import assert from "node:assert/strict";
import { folderWith, PROGRAM, refuse, succeed } from "../support/program.ts";
import { readBack } from "../support/read_back.ts";
import manifest from "../../deno.json" with { type: "json" };

Deno.test("every command has help with an example", async () => {
  assert.equal((await succeed(["--version"])).stdout, `nextpdf ${manifest.version}\n`);
  const names = (await succeed(["--help"])).stdout.split("Commands:\n")[1].split("\n\n")[0].match(/(?<=^ {2})[\w-]+/gm);
  assert.ok(names.length >= 20);
  for (const name of names) {
    assert.match((await succeed([name, "--help"])).stdout, new RegExp(`Examples:[^]*nextpdf(-net)? ${name}`), name);
  }
});

Deno.test("a slip exits 2 with a guess at what was meant, and never waits", async () => {
  const cwd = folderWith({ "a.md": "text" });
  await refuse(["craete"], /did you mean nextpdf create\?/);
  await refuse(["a.md"], /did you mean nextpdf create a\.md\?/);
  await refuse(["create", "a.md", "--ouptut", "a.pdf"], /did you mean --output\?/);
  await refuse(["create", "a.md", "--title", "--toc"], /--title needs a value/);
  await refuse(["text", "a.pdf", "b.pdf"], /unexpected argument "b\.pdf"/);
  await refuse(["create"], /create needs INPUT/);
  await refuse(["create", "a.md"], /--output is required/, { cwd });
  await refuse(["text", "a.pdf", "--password", "x"], /a secret is never an argument/);
});

Deno.test("stdin to stdout gives only the PDF, and --json then goes to stderr", async () => {
  const { bytes, stderr } = await succeed(["create", "-", "-o", "-", "--json"], { stdin: "# Piped" });
  assert.deepEqual((await readBack(bytes)).lines, ["Piped"]);
  assert.equal(JSON.parse(stderr).file_size, bytes.length);
});

Deno.test("a command is silent, and audits only when asked", async () => {
  const quiet = await succeed(["create", "-", "-o", "a.pdf"], { stdin: "text" });
  assert.equal(quiet.stdout + quiet.stderr, "");
  const { stderr } = await succeed(["create", "-", "-o", "a.pdf", "--audit"], { stdin: "text" });
  assert.equal(JSON.parse(stderr.trim().split("\n").at(-1)).tool, "output_pdf");
});

Deno.test("call runs any tool, with no challenge", async () => {
  const cwd = folderWith();
  await succeed(["create", "-", "-o", "a.pdf"], { cwd, stdin: "text" });
  const merged = await succeed(["call", "assemble_pdf", "-"], {
    cwd,
    stdin: '{"parts": [{"source": "a.pdf"}, {"source": "a.pdf"}], "file_path": "b.pdf"}',
  });
  assert.equal(JSON.parse(merged.stdout).page_count, 2);
  assert.equal(JSON.parse((await succeed(["call", "diagnostic.doctor"])).stdout).status, "ok");
  await refuse(["call", "create_pdf", "{title: 1}"], /not valid JSON/);
  await refuse(["call", "text"], /did you mean/);
});

Deno.test("a closed pipe ends the program quietly", async () => {
  const cwd = folderWith({ "a.txt": "A line of text.\n".repeat(2000) });
  const child = new Deno.Command(PROGRAM, {
    args: ["create", "a.txt", "-o", "-"],
    cwd,
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  await child.stdout.cancel();
  assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], ["", 0]);
});
