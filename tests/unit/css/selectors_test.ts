import assert from "node:assert/strict";
import { attribute } from "../../../src/markup/dom.ts";
import { styled } from "./styled.ts";

const BODY = `<ul id=u class="list Wide" lang=de-Latn-CH>
  <li id=a class=x data-k="one two"></li><li id=b data-k=en-GB><a id=l href=#>x</a></li><li id=c class=x> </li>
  <li id=d class="x w-1/2" dir=rtl><b id=e></b><i id=f></i><b id=g></b></li>
</ul><fieldset id=s disabled><input id=i type=CheckBox checked></fieldset><svg id=v><linearGradient id=r /></svg>`;

function matched(selector, options) {
  const { styles } = styled(`<style>${selector} { z-index: 7 }</style>${BODY}`, options);
  return [...styles].filter(([, style]) => style.zIndex === 7)
    .map(([element]) => attribute(element, "id") ?? element.tagName).join(" ");
}

Deno.test("each kind of selector picks what the specification says", () => {
  const cases = {
    "LI.x": "a c d",
    ".wide": "",
    ".w-1\\/2": "d",
    "#\\61": "a",
    "li:first-child#a": "a",
    "li:nth-child(n)#c": "c",
    "ul > li + .x": "c d",
    "#b ~ *": "c d",
    ".list b": "e g",
    "ul [href]": "l",
    "#a + li > a, [dir=RTL] > i, .Wide #e ~ b, [data-k=en-GB]": "b l f g",
    "[data-k~=two], [data-k|=en]": "a b",
    "[data-k^=''], [data-k$=gb]": "",
    "[data-k$=gb i], [data-k*='e t']": "a b",
    "[type=checkbox]:checked:disabled": "i",
    "li:nth-child(2n+1)": "a c",
    "li:nth-child( -n + 2 )": "a b",
    "li:nth-last-child(even)": "a c",
    ":nth-child(2 of .x)": "c",
    "b:last-of-type, i:only-of-type": "f g",
    "li:empty": "a",
    "li:not(.x, :empty)": "b",
    ":is(#a, :nonsense, #c)": "a c",
    "li:has(> b + i)": "d",
    "li:has(+ li a), li:has(~ [dir]):not(.x)": "a b",
    "ul:lang(de-CH), a:lang('*-Latn')": "u l",
    "b:dir(rtl)": "e g",
    ":any-link, a:visited, li:hover": "l",
    ":root": "html",
    "linearGradient": "r",
    "*|svg": "v",
    "@namespace s url(http://www.w3.org/2000/svg); s|*": "v r",
  };
  // Among many rules, only those are tested whose ancestors or attribute values are there.
  const crowd = Array.from({ length: 50 }, (_, at) => `#none${at} *`).join();
  for (const [selector, ids] of Object.entries(cases)) {
    assert.equal(matched(selector), ids, selector);
    assert.equal(matched(`${selector}, ${crowd}`), ids, `${selector}, in a crowd`);
  }
});

Deno.test("one malformed or unknown selector voids its whole rule", () => {
  for (const bad of ["#1", "a >", "a > > b", ".5", "[a=1]", ":nth-child(n 2)", ":nonsense", "::before b", "x|y", ""]) {
    assert.equal(matched(`#a, ${bad}`), "", bad);
  }
});

Deno.test("without a doctype, classes match in either case", () => {
  assert.equal(matched(".wide", { doctype: "" }), "u");
});

Deno.test("specificity counts ids, classes and types, and nothing in :where", () => {
  const winner = (first, second) =>
    styled(`<style>${first} { z-index: 1 } ${second} { z-index: 2 }</style>${BODY}`).of("a").zIndex;
  assert.equal(winner("#a", "ul.list li.x.x.x"), 1);
  assert.equal(winner("li", ":where(#a)"), 1);
  assert.equal(winner(":is(li, #z)", ".x.x"), 1);
  assert.equal(winner(":nth-child(1 of .x)", "ul .x"), 1);
  assert.equal(winner("[id]", ".x"), 2);
});

Deno.test("nested rules take their parent's selectors, with or without an ampersand", () => {
  const { of } = styled(
    `<style>ul { order: 1; li { order: 2; &.x { order: 3 } b:first-child { order: 4 } > i { order: 5 }
    [dir] & { order: 9 } } @media print { order: 6 } z-index: 7 }</style>${BODY}`,
  );
  assert.deepEqual(["u", "b", "a", "e", "f", "g"].map((id) => of(id).order), [6, 2, 3, 4, 5, 0]);
  assert.equal(of("u").zIndex, 7);
});

Deno.test("selectors that could backtrack without end are answered", () => {
  const tree = "<div>".repeat(90) + "<p>";
  const doubled = "div {" + "& & {".repeat(40) + "z-index: 1" + "}".repeat(41);
  const { of } = styled(`<style>a ${"div ".repeat(40)} p { z-index: 1 } ${doubled}</style>${tree}`);
  assert.equal(of("p").zIndex, "auto");
});
