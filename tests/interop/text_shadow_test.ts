import assert from "node:assert/strict";
import { join } from "node:path";
import { greyPixels } from "../support/judges.ts";
import { folderWith, succeed } from "../support/program.ts";

/** The text is in the top half of the page, and its shadow in the bottom half. */
async function shadowed(text, style = "") {
  const cwd = folderWith({
    "a.html": `<style>@page { size: 400px 200px; margin: 30px 10px }</style>
      <p style="margin: 0; font: 20px Helvetica; text-shadow: 9px 100px; ${style}">${text}</p>`,
  });
  await succeed(["create", "a.html", "-o", "a.pdf"], { cwd });
  return cwd;
}

async function inkOfShadow(cwd, name) {
  const { pixels } = await greyPixels("poppler", join(cwd, name), 1, 144);
  return pixels.subarray(pixels.length / 2).reduce((sum, grey) => sum + 255 - grey, 0);
}

Deno.test("redacted words take their shadow with them, and the rest keep theirs", async (t) => {
  const cases = [
    ["Marisol Quiffenden", ""],
    ["Žofie Ångström-Jeff", "font: italic bold 20px Times; text-shadow: 9px 100px 2px, -9px 120px"],
    ["Marisol Quiffenden", "opacity: 0.9; transform: rotate(4deg)"],
    ["山田太郎", "font-style: italic"],
    ["إبراهيم خليج", ""],
    ["श्रीकृष्ण मूर्ति", ""],
    ["ปิ่นฤดี ผู้ใหญ่", ""],
  ];
  for (const [name, style] of cases) {
    await t.step(`${name} ${style}`, async () => {
      const cwd = await shadowed(`To ${name} now`, style);
      await succeed(["redact", "a.pdf", name, "--strict", "-o", "b.pdf"], { cwd });
      const without = await shadowed(`To <span style="text-shadow: none">${name}</span> now`, style);
      const [left, wanted] = [await inkOfShadow(cwd, "b.pdf"), await inkOfShadow(without, "a.pdf")];
      assert.ok(Math.abs(left / wanted - 1) < 0.005, `${left} is not ${wanted}`);
    });
  }
});

Deno.test("replaced words leave no shadow, and that is said", async () => {
  const cwd = await shadowed("Marisol");
  assert.ok(await inkOfShadow(cwd, "a.pdf") > 0);
  const { stderr } = await succeed(["replace", "a.pdf", "Marisol", "Mari", "-o", "b.pdf"], { cwd });
  assert.match(stderr, /have lost their shadow, on page 1/);
  assert.equal(await inkOfShadow(cwd, "b.pdf"), 0);
});
