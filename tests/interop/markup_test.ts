import { join } from "node:path";
import { assertConforms } from "../support/judges.ts";
import { folderWith, succeed } from "../support/program.ts";

const DOT = "<svg width=9 height=9 aria-label=dot><circle cx=4 cy=4 r=4 /></svg>";
const PAGE = `<!doctype html><html lang=en><title>Untidy</title>
<style>
  @page { margin: 20mm; @top-left { content: element(top) } @bottom-left { content: string(title) counter(page) } }
  header { position: running(top) } h2 { string-set: title content() } aside { float: footnote }
  nav a::after { content: leader(".") target-counter(attr(href), page) }
  p::first-letter { float: left } .stacked td { display: block } .bare { list-style: none }
</style>
<header><a href="#end">Top</a>${DOT}</header><nav><a href="#end">End</a></nav>
<h2>Heading<span style="display:block">more</span><ul><li>in it</ul></h2>
<p>Text <span lang=de>Wort</span> <a href="https://example.com">${DOT}</a></p><div>Loose<aside>note<p>two</aside></div>
<a href="https://example.com"><h3>Block</h3><p>link</p></a>
<fieldset><legend>Form</legend><input value=a><input type=checkbox checked><progress value=.5></progress></fieldset>
<li>orphan</li><ul>loose<li>a<ul><li>b<ul><li>c</ul></ul></li><ol><li>beside</ol><li></ul><ul class=bare><li>x</ul>
<table><tfoot><tr><td>f<tbody><tr><th>a<td rowspan=3>b<td><tr><td colspan=4>c<tr></tr><caption>Late</caption></table>
<table class=stacked><tr><td>x<td>y</table><table><tr><td rowspan=2>all<tr></tr></table>
<figure>${DOT}<figcaption><p>Middle</figcaption>after</figure><details open><summary>s</summary>d</details>
<div id=end style="break-before:page"></div>`;

Deno.test("untidy HTML passes veraPDF under both standards and both themes", async () => {
  const cwd = folderWith({ "a.html": PAGE });
  const paths = [];
  for (const theme of ["browser", "house"]) {
    paths.push(join(cwd, `${theme}.pdf`));
    await succeed(["create", "a.html", "--theme", theme, "--conformance", "pdfa-4,pdfua-2", "-o", paths.at(-1)], {
      cwd,
    });
  }
  for (const flavour of ["4", "ua2"]) await assertConforms(flavour, paths);
});
