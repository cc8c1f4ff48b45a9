// deno task scores FOLDER [--whole]: outside test sets, each with its own scorer. Without --whole, a fixed sample of the long ones.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { judge } from "../support/judges.ts";
import { disagreements } from "../support/verdicts.ts";
import { PROGRAM } from "../support/program.ts";

const folder = resolve(Deno.args[0]);
const isWhole = Deno.args.includes("--whole");

/** The scorer's lines, which are shown too. */
async function score(scorer, set, ...more) {
  const { stdout } = await judge("python", [join(folder, "validators", scorer), join(folder, set), PROGRAM, ...more]);
  console.log(stdout.trim());
  return stdout.trim().split("\n");
}

function tally(lines) {
  const [passed, tried] = lines.at(-1).match(/\d+/g).map(Number);
  assert.ok(tried > 0, "the set is empty");
  return { passed, tried };
}

Deno.test("nine in ten of the W3C's reference tests pass", async () => {
  const { passed, tried } = tally(await score("score_css.py", "css", isWhole ? "" : "2\\.html$"));
  assert.ok(passed >= 0.9 * tried);
});

Deno.test("public templates come out as in the browser or in WeasyPrint", async () => {
  const lines = await score("score_templates.py", "templates");
  assert.deepEqual(lines.filter((line) => !line.startsWith("passed")), []);
});

for (const cases of ["trust", "styles"]) {
  Deno.test(`every case of ${cases} passes`, async () => {
    const { passed, tried } = tally(await score("run_cases.py", join("cases", cases)));
    assert.equal(passed, tried);
  });
}

if (isWhole) {
  Deno.test("validate gives veraPDF's verdict on the corpus", async () => {
    const names = [...Deno.readDirSync(join(folder, "corpus"))].map(({ name }) => name).filter((name) =>
      /^(?!enc-).*\.pdf$/.test(name)
    );
    for (const standard of ["pdfa-2b", "pdfa-3b", "pdfa-4", "pdfua-1", "pdfua-2"]) {
      const { tooStrict, tooLenient, passes } = await disagreements(
        standard,
        names.map((name) => join(folder, "corpus", name)),
      );
      console.log(
        `${standard}: ${names.length} files, of which veraPDF passes ${passes}; we pass ${tooLenient.length} more`,
      );
      assert.deepEqual(tooStrict, []);
      assert.ok(tooLenient.length <= 0.05 * names.length, tooLenient.join());
    }
  });
}
