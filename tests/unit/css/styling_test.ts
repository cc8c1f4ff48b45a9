import assert from "node:assert/strict";
import { styled } from "./styled.ts";

let count = 0;

/** Each document after the first may take over the styles of the one before. */
function inTurn(...documents) {
  const name = `turn-${count++}.html`;
  return documents.map(([html, options]) => {
    const document = styled(html, { name, ...options });
    const pictures = [...document.styles.values()].flatMap(({ backgroundImage }) =>
      backgroundImage.flatMap((image) => image?.picture?.() ?? [])
    );
    const page = document.page().style;
    document.cascade.release();
    return { ...document, pictures, page, name };
  });
}

Deno.test("a document with the same sheets takes over the styles of one that is done", () => {
  const sheet = "<style>p { color: red } .late p { color: blue }</style>";
  const [first, second] = inTurn([`${sheet}<p>One`], [`${sheet}<p>Two<div class=late><p id=new>`]);
  assert.equal(second.of("p"), first.of("p"));
  assert.equal(second.of("new").color, styled("<p style='color: blue'>").of("p").color);
});

Deno.test("styles are not taken from a document that is open, nor released twice", () => {
  const html = "<style>p { top: 1pt }</style><p>", options = { name: "open.html" };
  const first = styled(html, options);
  assert.notEqual(styled(html, options).of("p"), first.of("p"));
  first.cascade.release();
  assert.equal(styled(html, options).of("p"), first.of("p"));
  first.cascade.release();
  assert.notEqual(styled(html, options).of("p"), first.of("p"));
});

Deno.test("whatever else a style rests on keeps documents apart", () => {
  const html = "<style>p { width: 50vw; top: var(--top, 1pt); left: 1em; bottom: 4 }</style><p>";
  const sound = html.replace("bottom: 4", "");
  const page = { width: 300, height: 300, margins: { top: 0, right: 0, bottom: 0, left: 0 } };
  const after = (text, options) => inTurn([sound], [text, options])[1].of("p");
  assert.equal(after(sound, { page }).width, 150);
  assert.equal(after(sound, { variables: { "--top": "2pt" } }).top, 2);
  assert.equal(after(sound, { base: { fontSize: 7 } }).left, 7);
  assert.equal(after(sound, { sheets: [{ name: "css", content: "p { top: 3pt }" }] }).top, 3);
  assert.equal(after(sound, { defaults: "p { right: 5pt }" }).right, 5);
  assert.equal(after(sound.replace("<style>", "<style media=screen>")).top, "auto");
  assert.equal(inTurn([html, { doctype: "" }], [html])[1].of("p").bottom, "auto");
});

Deno.test("pages and units follow each document's own root", () => {
  const sheet = "<style>@page { margin: 1em } p { width: 100vw; top: 1rem }</style>";
  const sized = inTurn(...[10, 20].map((size) => [`<html style="font-size: ${size}pt">${sheet}<p>`]));
  assert.deepEqual(sized.map(({ page, of }) => [page.marginTop, of("p").width, of("p").top]), [
    [10, 580, 10],
    [20, 560, 20],
  ]);
});

Deno.test("each document gets its own warnings, with its own lines", () => {
  const faulty = "<style>p { colour: red }</style><p>";
  for (const { warnings } of inTurn([faulty], [faulty])) assert.match(warnings.join(), /"colour" is not supported/);
  const [unseen, seen] = inTurn(['<p hidden style="colour: red">'], ['\n\n<p style="colour: red">']);
  assert.deepEqual(unseen.warnings, []);
  assert.deepEqual(seen.warnings, [`${seen.name}, line 3: the property "colour" is not supported`]);
});

Deno.test("each document reads its files itself", () => {
  const html = "<link rel=stylesheet href=a.css><p>", sheet = "p { top: 1pt; background: url(a.png) }";
  const files = { "a.css": sheet, "a.png": "" };
  const [first, same, changed, gone] = inTurn(
    [html, { files }],
    [html, { files }],
    [html, { files: { "a.css": "p { top: 2pt }" } }],
    [html],
  );
  assert.equal(same.of("p"), first.of("p"));
  assert.deepEqual(same.asked, ["a.css", "a.png"]);
  assert.notEqual(same.pictures[0], first.pictures[0]);
  assert.equal(changed.of("p").top, 2);
  assert.equal(gone.of("p").top, "auto");
  assert.match(gone.warnings.join(), /a\.css does not exist/);
});

Deno.test("styles that have grown large are not kept", () => {
  const many = Array.from({ length: 2500 }, (_, at) => `<p style="top: ${at}pt">`).join("");
  const [first, second] = inTurn([many], ["<p>"]);
  assert.notEqual(second.of("body"), first.of("body"));
});
