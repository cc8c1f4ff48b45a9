// Where boxes lie in flex, grid and multi-column containers, as MuPDF reads their backgrounds.
//
// A case is three lines: its name, its boxes, and the rectangles that Chromium 156 gives them, in pixels and in source
// order. `{style ...}` is a block, `<style>` a picture of 40 by 20, and `@30x10` a word of that size. `+` joins the
// fragments of one box, and `-` is a box of no area.
import assert from "node:assert/strict";
import { join } from "node:path";
import { judge } from "../../support/judges.ts";
import { folderWith, succeed } from "../../support/program.ts";

const MARGIN = 100;
const SHEET = `@page { size: 800px 500px; margin: ${MARGIN}px }
  body { margin: 0; font-size: 0; line-height: 0 }
  section { display: flow-root; position: relative; break-after: page }
  i { display: inline-block }`;
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20" viewBox="0 0 2 1"/>';

/** The red of a box's background is its number. */
function markupOf(boxes) {
  let count = 0;
  const styled = (style) => `style="background:rgb(${count++} 0 255);${style}"`;
  return boxes.replace(/\{([^{}<@]*)|<(.*?)>|@(\d+)x(\d+)|\}/g, (_, block, picture, width, height) => {
    if (block !== undefined) return `<div ${styled(block)}>`;
    if (picture !== undefined) return `<img src="picture.svg" alt="" ${styled(picture)}>`;
    return width ? `<i style="width:${width}px;height:${height}px"></i>` : "</div>";
  });
}

function rectanglesOn(page, count) {
  const found = Array.from({ length: count }, () => []);
  for (const [, attributes, path] of page.matchAll(/<fill_path (.*?)>(.*?)<\/fill_path>/gs)) {
    const [[red], [a, , , d, e, f]] = ["color", "transform"].map((name) =>
      attributes.match(` ${name}="(.*?)"`)[1].split(" ").map(Number)
    );
    const points = [...path.matchAll(/x="(.*?)" y="(.*?)"/g)];
    const [xs, ys] = [points.map(([, x]) => (a * x + e) / 0.75), points.map(([, , y]) => (d * y + f) / 0.75)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const sizes = [x - MARGIN, y - MARGIN, Math.max(...xs) - x, Math.max(...ys) - y].map((n) =>
      Math.round(n * 10) / 10
    );
    if (sizes[2] && sizes[3]) found[Math.round(red * 255)].push(`${sizes[0]},${sizes[1]} ${sizes[2]}x${sizes[3]}`);
  }
  return found.map((fragments) => fragments.join(" + ") || "-").join("; ");
}

for (const kind of ["flex", "grid", "columns"]) {
  Deno.test(kind, async (test) => {
    const text = Deno.readTextFileSync(new URL(`${kind}.txt`, import.meta.url));
    const cases = text.trim().split("\n\n").map((lines) => lines.split("\n"));
    const sections = cases.map(([, boxes]) => `<section>${markupOf(boxes)}</section>`);
    const html = `<!doctype html><style>${SHEET}</style>${sections.join("\n")}`;
    const cwd = folderWith({ "in.html": html, "picture.svg": PICTURE });
    await succeed(["create", "in.html", "-o", "out.pdf"], { cwd });
    const pages = (await judge("mutool", ["trace", join(cwd, "out.pdf")])).stdout.split("<page ").slice(1);
    assert.equal(pages.length, cases.length);
    for (const [index, [name, , expected]] of cases.entries()) {
      await test.step(name, () => assert.equal(rectanglesOn(pages[index], expected.split(";").length), expected));
    }
  });
}
