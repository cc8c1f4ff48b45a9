// Damaged input may be refused, but only ever with a message of ours.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Failure } from "../../../src/base/failure.ts";
import { build } from "../../../src/compose/build.ts";
import { planOf } from "../../../src/compose/plan.ts";
import { readImage } from "../../../src/images/read_image.ts";
import { parseRecords } from "../../../src/template/records.ts";
import { compileTemplate } from "../../../src/template/template.ts";
import { withChecksums } from "../../fuzz/mutations.ts";
import { folderWith, ROOT } from "../../support/program.ts";
import { seeded } from "../../support/seeded.ts";
import { executor } from "./in_process.ts";

const example = (name) => Deno.readFileSync(join(ROOT, "examples", name));
const decode = (bytes) => new TextDecoder().decode(bytes);

/** Both outcomes must occur, or the mutations test nothing. */
async function survives(original, rounds, use) {
  const random = seeded(original.length);
  let refused = 0;
  for (let round = 0; round < rounds; round++) {
    try {
      await use(random.mutate(original));
    } catch (error) {
      assert.ok(error instanceof Failure && !error.message.includes("unexpectedly"), `round ${round}: ${error.stack}`);
      refused++;
    }
  }
  assert.ok(refused > 0 && refused < rounds, `${refused} of ${rounds} were refused`);
}

Deno.test("mutated images", async () => {
  const png = Uint8Array.fromBase64(
    "iVBORw0KGgoAAAANSUhEUgAAAAUAAAAECAMAAAEG6jXkAAAABlBMVEUAAP//AADF+ovTAAAAAXRSTlMAQObYZgAAABNJREFUCNdjYGQAQ0YQBiMoGwgAAREAFFIH2qsAAAAASUVORK5CYII=",
  );
  await survives(png, 2000, (bytes) => readImage(withChecksums(bytes), "a.png"));
  await survives(
    Uint8Array.fromBase64(
      "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDACgcHiMeGSgjISMtKygwPGRBPDc3PHtYXUlkkYCZlo+AjIqgtObDoKrarYqMyP/L2u71////m8H////6/+b9//j/2wBDASstLTw1PHZBQXb4pYyl+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj4+Pj/wAARCAAIAAgDASIAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAAAAT/xAAUEAEAAAAAAAAAAAAAAAAAAAAA/8QAFQEBAQAAAAAAAAAAAAAAAAAABAX/xAAUEQEAAAAAAAAAAAAAAAAAAAAA/9oADAMBAAIRAxEAPwCUAdYf/9k=",
    ),
    2000,
    (bytes) => readImage(bytes, "a.jpg"),
  );
  await survives(
    Uint8Array.fromBase64("R0lGODlhBgAFAPAAAP8AAAAAACH5BAEAAAEALAAAAAAGAAUAQAIFhI+JoVgAOw=="),
    1000,
    (bytes) => readImage(bytes, "a.gif"),
  );
});

Deno.test("mutated operations files and Markdown", async () => {
  const output = join(folderWith(), "a.pdf");
  for (const [name, format] of [["hello.yaml", "operations"], ["report.md", "markdown"]]) {
    const path = join(ROOT, "examples", name);
    await survives(
      example(name),
      120,
      async (bytes) => build(executor, await planOf({ text: decode(bytes), path, format }, {}), output),
    );
  }
});

Deno.test("mutated templates and records", async () => {
  const template = new TextEncoder().encode(
    '{% for a in b %}{{ a | times: 2 | number: 2, "de" }}{% endfor %} and a little text',
  );
  await survives(template, 500, (bytes) => compileTemplate(decode(bytes), "a.md", String)({ b: [1] }));
  await survives(
    new TextEncoder().encode('Title\n\na;b.c;d\n1;"2\n3";4\n5;6;7'),
    500,
    (bytes) => parseRecords(decode(bytes), "a.csv"),
  );
});
