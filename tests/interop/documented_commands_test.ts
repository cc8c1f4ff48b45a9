// Every command that the manual shows is run in bash, or is listed here with the reason why it is not.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { load } from "js-yaml";
import { startAuthority } from "../support/authority.ts";
import { judge, judgePath } from "../support/judges.ts";
import { blocksOf, MANUAL, scriptsOf } from "../support/manual.ts";
import { manualInputs } from "../support/manual_inputs.ts";
import { execute, folderWith, folderWithExamples, PROGRAM, ROOT } from "../support/program.ts";

const NOT_RUN = [
  [
    /^deno task (install|compile|release)\b/,
    "they install or download; packaging_test.ts runs these tasks with other arguments",
  ],
  [/deno task (bundle|example|docs)$/, "they rewrite files that other tests are using"],
  [/deno task (check|test|interop|corpus|scores)\b|^\.ci\//, ".ci/run runs these, and this test within them"],
  [/^deno task (bench|fuzz)\b/, "they take minutes"],
  [/^(weasyprint|wkhtmltopdf|ocrmypdf|pdftk|qpdf) /, "they are another program's, shown to compare"],
  [/^nextpdf(-net)? [a-z][a-z-]+( [A-Z.]+)?$(?<!doctor)/, "they only name a command within a sentence"],
];

/** These exit 1: their answer is no. */
const ANSWERS_NO = /^nextpdf (compare|pii) /;

/** What a reader would have, and what takes its place here. */
const standIns = (authority) => [
  ["https://tsa.example", `${authority.url}/tsa`],
  // Servers listen on this machine alone, on ports that the system picks.
  [/--host \S+ --rest \d+ /g, ""],
  [/^(nextpdf-net serve .*?)( &)?$/g, "start $1 --rest 0 --grpc 0"],
  ["127.0.0.1:8080", "$(address REST)"],
  ["127.0.0.1:9090", "$(address gRPC)"],
  ["-import-path proto", `-import-path '${ROOT}/proto'`],
  [/^(.* --watch .*)$/g, "start $1"],
  [/^(?=nextpdf timestamp signed.pdf --reply)/g, `curl --data-binary @signed.tsq ${authority.url}/tsa -o signed.tsr; `],
  [/^(?=nextpdf (encrypt \S+|.* --encrypt) -o)/g, "NEXTPDF_NEW_PASSWORD=typed "],
  [/^(?=nextpdf create - )/g, "cat in.html | "],
  [/^(?=nextpdf \w+ out.pdf)/g, "cp letter.pdf out.pdf; "],
  [" *.pdf", " [ab].pdf"],
  ["~/", "./"],
  ["${fpath[1]}", "."],
  [" TOOL ", " extract_text "],
];

/** `start` runs a program that goes on until it is stopped, and returns once that has reported its work. */
const PRELUDE = `set -u -o pipefail
  trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
  start() {
    "$@" >started.log 2>&1 &
    until grep -qs 'gRPC on\\|Watching' started.log; do kill -0 $! || { cat started.log >&2; return 2; }; sleep 0.05; done
  }
  address() { grep -o "$1 on .*" started.log | grep -o '127.0.0.1:[0-9]*'; }
  expect() { [ "$1" = "$2" ] || { echo "status $1, not $2: $3" >&2; exit 1; }; }`;

const outputOf = (line) => line.match(/ (?:-o|>|--request) ([\w.]+)(?= |$)/)?.[1];
const withoutOutput = (line) => line.replace(/ -o \w+\.pdf$/, " -o");
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Each line must give its status, and make the file that it names. */
function bashOf(lines, authority) {
  const steps = lines.map((line) => {
    const output = outputOf(line);
    const command = standIns(authority).reduce((text, [from, to]) => text.replaceAll(from, to), line);
    assert.doesNotMatch(command, /--host|:\/\/(?!127\.0\.0\.1:|\$\(address)/, "an address needs a stand-in");
    return [
      output && line.split(` ${output}`).length === 2 ? `rm -f ${output}` : "",
      command,
      `expect $? ${ANSWERS_NO.test(line) ? 1 : 0} ${quoted(line)}`,
      output ? `test -s ${output}; expect $? 0 ${quoted(`${output} is there after ${line}`)}` : "",
    ].join("\n");
  });
  return [PRELUDE, ...steps].join("\n");
}

/** A command that several pages show is run once, whatever it calls its PDF, unless a later line needs what it makes. */
function scriptsToRun() {
  const seen = new Set();
  return MANUAL.toSorted((a, b) => a.endsWith("commands.md") - b.endsWith("commands.md")).flatMap((page) => {
    // The server's blocks go on from one another.
    const scripts = page === "docs/server.md" ? [scriptsOf(page).flat()] : scriptsOf(page);
    return scripts.map((script) => {
      const lines = script.reduceRight((later, line) => {
        if (NOT_RUN.some(([pattern]) => pattern.test(line))) return later;
        const isNeeded = outputOf(line) && later.some((other) => withoutOutput(other).includes(` ${outputOf(line)}`));
        return isNeeded || !seen.has(withoutOutput(line)) ? [line, ...later] : later;
      }, []);
      for (const line of lines) seen.add(withoutOutput(line));
      return { page, lines };
    });
  }).filter(({ lines }) => lines.length > 0);
}

Deno.test("the manual's commands work", async (test) => {
  await using authority = await startAuthority();
  const inputs = await manualInputs(authority);
  const folders = [PROGRAM, judgePath("grpcurl"), judgePath("openssl")].map(dirname);
  const PATH = [...folders, Deno.env.get("PATH")].join(delimiter);
  const copyOfInputs = (lines) => {
    const cwd = lines.some((line) => line.includes("examples")) ? folderWithExamples() : folderWith();
    cpSync(inputs, cwd, { recursive: true });
    return cwd;
  };

  await test.step("those of shell blocks, sentences and tables", async () => {
    const waiting = scriptsToRun(), failures = [];
    assert.ok(waiting.flatMap(({ lines }) => lines).length > 100);
    const work = async () => {
      for (let script; (script = waiting.shift());) {
        const cwd = copyOfInputs(script.lines);
        const operations = blocksOf(script.page, "yaml").find((block) => block.startsWith("- { op:"));
        if (operations) Deno.writeTextFileSync(join(cwd, "ops.yaml"), operations);
        const { code, stderr } = await execute("timeout", ["120", "bash", "-c", bashOf(script.lines, authority)], {
          cwd,
          env: { PATH, no_proxy: "*" },
        });
        if (code !== 0) failures.push(`${script.page}:\n${stderr}`);
      }
    };
    await Promise.all([work(), work()]);
    assert.equal(failures.join("\n"), "");
  });

  await test.step("the workflow of templates.md", async () => {
    const cwd = copyOfInputs([]);
    const [{ run, env }] = load(blocksOf("docs/templates.md", "yaml")[0].replace("${{ matrix.shard }}", "1")).steps;
    assert.deepEqual(Object.keys(env), ["NEXTPDF_SIGN_CERT", "NEXTPDF_SIGN_KEY"]);
    const [NEXTPDF_SIGN_CERT, NEXTPDF_SIGN_KEY] = ["chain.pem", "key.pem"].map((name) =>
      Deno.readTextFileSync(join(cwd, name))
    );
    const commit = "git init -q; git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m Start";
    await judge("bash", ["-ec", `${commit}\n${run}`], { cwd, env: { PATH, NEXTPDF_SIGN_CERT, NEXTPDF_SIGN_KEY } });
    assert.match((await judge("pdfsig", ["out/1.pdf"], { cwd })).stdout, /Signature is Valid/);
  });
});

Deno.test("what is not run names real tasks and commands, and no reason is left over", () => {
  const { tasks } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
  const reference = Deno.readTextFileSync(join(ROOT, "docs/commands.md"));
  const lines = MANUAL.flatMap(scriptsOf).flat();
  for (const [pattern, reason] of NOT_RUN) {
    const left = new Set(lines.filter((line) => pattern.test(line)));
    assert.ok(left.size > 0, reason);
    console.log(`not run, as ${reason}: ${[...left].join("; ")}`);
  }
  for (const line of lines) {
    const [task, command] = [/deno task (\S+)/, /^nextpdf\S* ([a-z][a-z-]+)/].map((form) => line.match(form)?.[1]);
    if (task) assert.ok(task in tasks, line);
    if (command) assert.ok(reference.includes(`\n## ${command}\n`), line);
  }
});

Deno.test("the options that the pages for switching offer are real", () => {
  const reference = Deno.readTextFileSync(join(ROOT, "docs/commands.md"));
  const options = MANUAL.filter((page) => page.startsWith("docs/from-")).flatMap((page) => {
    const lastCells = Deno.readTextFileSync(join(ROOT, page)).match(/[^|\n]+\|$/gm);
    return lastCells.join().match(/(?<=[` ])--[a-z][a-z-]+/g);
  });
  for (const option of options) assert.match(reference, new RegExp(`^\\| \`(-\\w, )?${option}[ \`]`, "m"), option);
});
