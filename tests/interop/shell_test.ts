// The program as shells and a failing disk meet it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { judge } from "../support/judges.ts";
import { execute, folderWith, PROGRAM, succeed } from "../support/program.ts";

const CASES = [["nextpdf cre", "create"], ["nextpdf create a.md --conf", "--conformance"], [
  "nextpdf create --format op",
  "operations",
], ["nextpdf call extract_t", "extract_text"]];

const scriptFor = async (shell) => folderWith({ _nextpdf: (await succeed(["completions", shell])).stdout });

Deno.test("bash and fish complete commands, options, choices and tools", async () => {
  const [bash, fish] = [await scriptFor("bash"), await scriptFor("fish")];
  const inBash =
    '. ./_nextpdf; COMP_WORDS=($0); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _nextpdf; printf "%s\\n" "${COMPREPLY[@]}"';
  for (const [line, word] of CASES) {
    const answers = [
      await judge("bash", ["-c", inBash, line], { cwd: bash }),
      await judge("fish", ["--no-config", "-c", "source _nextpdf; complete -C $argv[1]", line], {
        cwd: fish,
        env: { HOME: fish },
      }),
    ];
    for (const { stdout } of answers) assert.ok(stdout.split(/[\t\n]/).includes(word), `${line}: ${stdout}`);
  }
});

Deno.test("zsh completes them too", async () => {
  const cwd = await scriptFor("zsh");
  const script = `zmodload zsh/zpty; zpty z zsh -f -i
    zpty -w z 'nextpdf() { print -r "got $* end" }; fpath=($PWD $fpath); autoload compinit; compinit -u -D'
    for line in "$@"; do zpty -w z "$line"$'\\t'; zpty -r -m z out '*got [a-z]* end*'; print -r -- $out; done`;
  const lines = CASES.map(([line]) => line.replace("--conf", "--confo"));
  const { stdout } = await judge("timeout", ["60", "zsh", "-fc", script, "zsh", ...lines], {
    cwd,
    env: { TERM: "dumb" },
  });
  for (const [, word] of CASES) assert.match(stdout, new RegExp(`got [^$]*${word}=? end`));
});

Deno.test("a kill or a full disk in mid-write leaves the old file whole", async () => {
  const rows = Array.from({ length: 3000 }, (_, at) => `${at},${at * 7919}`).join("\n");
  // Past the file size limit the system kills the writer or, where the signal is ignored, fails the write.
  for (const [prelude, expected] of [["", "killed"], ["trap '' XFSZ;", "refused"]]) {
    const cwd = folderWith({ "a.csv": rows, "out/a.pdf": "old" });
    const script = `${prelude} ulimit -f 64; exec "$0" create a.csv -o out/a.pdf`;
    const { code, stderr } = await execute("bash", ["-c", script, PROGRAM], { cwd, env: { DENO_DIR: "/dev/null" } });
    assert.equal(Deno.readTextFileSync(join(cwd, "out/a.pdf")), "old");
    if (expected === "killed") assert.ok(code > 128, stderr);
    else {
      assert.match(stderr, /nextpdf: cannot write .*a\.pdf: file too large/);
      assert.equal([...Deno.readDirSync(join(cwd, "out"))].length, 1);
    }
  }
});

Deno.test("past the page limit a document is refused, with the heap capped", async () => {
  const cwd = folderWith({ "at.txt": "a\f".repeat(20_000), "past.txt": "a\f".repeat(20_001) });
  const env = { DENO_V8_FLAGS: "--max-old-space-size=256" };
  assert.equal(
    JSON.parse((await succeed(["create", "at.txt", "-o", "a.pdf", "--json"], { cwd, env })).stdout).page_count,
    20_000,
  );
  assert.match(
    (await execute(PROGRAM, ["create", "past.txt", "-o", "a.pdf"], { cwd, env })).stderr,
    /limit of 20000 pages/,
  );
});
