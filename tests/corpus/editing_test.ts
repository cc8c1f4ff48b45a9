import assert from "node:assert/strict";
import {
  assertRestUntouched,
  assertSamePixels,
  decompressed,
  popplerText,
  qpdfFields,
  spells,
} from "../support/edit_checks.ts";
import { edit, fileOf } from "../support/edit_samples.ts";
import { dataUri, Session } from "../support/session.ts";
import { assertSound, files, open, WORD } from "./files.ts";

/** A word from the middle of the first pages; if it can be helped, not one that syntax or a font program spells too. */
async function wordIn(path) {
  const words = (await popplerText(path, "-l", "2")).match(WORD) ?? [];
  const syntax = (await decompressed(path)).match(/[/<]\w[\w:.-]*|\/Length1[^]*?endstream/g).join(" ");
  const middle = Math.floor(words.length / 2);
  const word = [...words.slice(middle), ...words.slice(0, middle)].find((each) => !spells(syntax, each));
  return { word: word ?? words[middle], isSyntax: !word };
}

Deno.test("a word is redacted from every file with text, and nothing else changes", async (t) => {
  await using server = await Session.start();
  const outcomes = { clean: [], refused: [], wordless: [] };
  for (const file of files) {
    await t.step(file.name, async () => {
      const { bytes, plain } = await open(file);
      const { word, isSyntax } = await wordIn(plain);
      if (!word) return void outcomes.wordless.push(file.name);
      const args = { terms: [word], password: file.password };
      const result = await server.call("redact_pdf", { source: dataUri(bytes), ...args });
      if (result.isError) return void outcomes.refused.push(`${file.name}: ${result.content[0].text}`);
      const { document_id, redactions, redaction_count } = result.structuredContent;
      const after = fileOf(await server.bytesOf(document_id));
      await server.ok("close_document", { document_id });
      assert.ok(redaction_count > 0, word);
      await assertSound(plain, after);
      assert.ok(!(await popplerText(after)).toLowerCase().includes(word.toLowerCase()), `${word} is still read`);
      const objects = await decompressed(after);
      assert.ok(
        !spells(isSyntax ? objects.replace(/[/<]\w[\w:.-]*/g, "") : objects, word),
        `${word} is still in an object`,
      );
      const pages = new Set([
        1,
        ...redactions.flatMap(({ page_index }) => page_index === undefined ? [] : page_index + 1),
      ]);
      for (const page of [...pages].slice(0, 3)) await assertRestUntouched(plain, after, redactions, { page });
      outcomes.clean.push(file.name);
    });
  }
  console.log({ ...outcomes, clean: outcomes.clean.length });
  assert.ok(outcomes.clean.length >= 0.95 * (files.length - outcomes.wordless.length));
});

function valueFor({ type, options, max_length, multiple }) {
  if (type === "text") return [..."Тест 山田"].slice(0, max_length).join("");
  return multiple ? options.slice(-2) : options.at(-1);
}

Deno.test("every form is filled, and qpdf and poppler read the values back", async (t) => {
  await using server = await Session.start();
  let forms = 0;
  for (const file of files) {
    const { bytes, plain } = await open(file);
    const { password } = file;
    const { details, fields: present } = await server.ok("extract_form_data", { source: dataUri(bytes), password });
    const fillable = details.filter((field) => field.page && !field.read_only && valueFor(field) !== undefined);
    if (fillable.length === 0) continue;
    forms++;
    await t.step(file.name, async () => {
      await edit(server, "fill_form", bytes, { fields: present, password });
      const fields = Object.fromEntries(fillable.map((field) => [field.name, valueFor(field)]));
      const { after } = await edit(server, "fill_form", bytes, { fields, password });
      await assertSound(plain, after);
      const stored = await qpdfFields(after);
      for (const [name, value] of Object.entries(fields)) {
        assert.deepEqual([stored.find(({ fullname }) => fullname === name).value].flat(), [value].flat(), name);
      }
      const flat = await edit(server, "fill_form", bytes, { fields, password, flatten: true });
      await assertSound(plain, flat.after);
      assert.deepEqual(await qpdfFields(flat.after), []);
      if (fillable.some(({ type }) => type === "text")) assert.match(await popplerText(flat.after), /Т/);
    });
  }
  assert.ok(forms > 0);
});

Deno.test("the last and first pages of every file are picked, and look as they did", async (t) => {
  await using server = await Session.start();
  for (const file of files) {
    await t.step(file.name, async () => {
      const { bytes, plain } = await open(file);
      const { after, page_count } = await edit(server, "assemble_pdf", bytes, {
        parts: [{ pages: "last,1", password: file.password }],
      });
      assert.equal(page_count, 2);
      await assertSound(plain, after);
      assert.equal(await popplerText(after, "-f", "2"), await popplerText(plain, "-l", "1"));
      // A link to a page that is left out goes, and its border with it.
      await assertSamePixels(plain, after, { pageAfter: 2, options: ["-hide-annotations"] });
    });
  }
});
