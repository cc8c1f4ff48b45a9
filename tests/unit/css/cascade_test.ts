import assert from "node:assert/strict";
import { bringsSheet, declarationsFrom, openSvgSheets } from "../../../src/css/mod.ts";
import { parseHtml } from "../../../src/markup/dom.ts";
import { shield } from "../../../src/model/shield.ts";
import { declared, styled } from "./styled.ts";

const order = (css, attribute = "", options = {}) =>
  styled(`<style>${css}</style><p id=p style="${attribute}">`, options).of("p").order;

Deno.test("importance, the style attribute and layers decide before specificity", () => {
  assert.equal(order("#p { order: 1 }", "order: 2"), 2);
  assert.equal(order("p { order: 1 ! IMPORTANT }", "order: 2"), 1);
  assert.equal(order("@layer a { p { order: 1 !important } }", "order: 2 !important"), 2);
  assert.equal(order("p { order: 1 } @layer { #p { order: 2 } }"), 1);
  assert.equal(order("@layer b, a; @layer a { p { order: 1 } } @layer b { #p { order: 2 } }"), 1);
  assert.equal(order("@layer a { p { order: 1 } } @layer a.b { #p { order: 2 } }"), 1);
  assert.equal(order("@layer a { p { order: 1 !important } } #p { order: 2 !important }"), 1);
  assert.equal(order("@layer a { p { order: 1 } } p { order: 2 } #p { order: revert-layer }"), 1);
});

Deno.test("the keywords that every property takes", () => {
  assert.equal(declared("margin: inherit", "margin: 1em; font-size: 5pt").marginTop, 5);
  assert.equal(declared("color: initial", "color: red").color, "#000000");
  assert.equal(declared("margin: 0; margin: revert").marginTop, 12);
  assert.equal(declared("all: unset").display, "inline");
});

Deno.test("media queries see a colour printer and the page's area", () => {
  const yes = ["print", "not screen", "screen, all and (min-width: 500pt)", "(400pt < width <= 500pt)", "(color)"];
  yes.push("(orientation: portrait) and (not (hover))", "(nonsense) or (aspect-ratio: 5/7)", "");
  const no = [
    "screen",
    "(width > 500pt)",
    "not (nonsense)",
    "(prefers-color-scheme: dark)",
    "print and",
    "only (color)",
  ];
  for (const query of [...yes, ...no]) {
    assert.equal(order(`@media ${query} { p { order: 1 } }`), +yes.includes(query), query);
  }
});

Deno.test("@supports answers for this engine", () => {
  const yes = ["(display: grid)", "not (filter: blur(1px))", "((color: 1) or (--a: b)) and selector(:has(a))"];
  const no = [
    "(display: ruby)",
    "display: grid",
    "selector(:nonsense)",
    "(-moz-orient: inline)",
    "(top: 0) and (top: 0) or (top: 0)",
  ];
  for (const query of [...yes, ...no]) {
    assert.equal(order(`@supports ${query} { p { order: 1 } }`), +yes.includes(query), query);
  }
});

Deno.test("a sheet recovers from errors as a browser does", () => {
  const sheets = [
    "p { order: 1; order{;order:2}; order: 3 4 }",
    "p { order: 2; color: 'a\n; order: 1 }",
    "@unknown { p { order: 2 } } p { order: 1",
    "p { order: 1 } ; p { order: 2 }",
    "p { order: 1 } } p { order: 2 }",
    "p { x: (}; order: 2); order: 1 }",
    "p { --x: {a;b}; background: url(a;}b); /* } */ \\6f rder/**/: 1 }",
    "<!-- p { order: 1 } -->",
  ];
  for (const css of sheets) assert.equal(order(css), 1, css);
});

Deno.test("links and imports are read in order, each URL relative to its own sheet", () => {
  const files = {
    "css/a.css": '@import "sub/b.css" layer(x); @import url(no.css) screen; p { order: 1 } @import "late.css";',
    "css/sub/b.css": '@import "../a.css";\n#p { order: 2; background: url(i.png) }',
    "css/sub/i.png": "",
    "latin.css": Uint8Array.from('@charset "iso-8859-1"; p::after { content: "\xe9" }', (char) => char.charCodeAt(0)),
  };
  const { of, pseudo, asked, warnings } = styled(
    `<link rel=stylesheet href=css/a.css><link rel="alternate stylesheet" href=no.css><link rel=stylesheet href=no.css media=screen>
    <link rel=stylesheet href=gone.css><link rel=STYLESHEET href=latin.css><p id=p>`,
    { files },
  );
  assert.deepEqual([of("p").order, of("p").backgroundImage[0].picture().title], [1, "css/sub/i.png"]);
  assert.equal(pseudo("p", "after").content[0].text, "é");
  assert.ok(!asked.some((path) => /no|late/.test(path)));
  assert.deepEqual(warnings, [
    'sub/b.css, line 1: the sheet "../a.css" imports itself',
    "css/a.css, line 1: @import is ignored after other rules",
    "in.html, line 2: gone.css does not exist",
  ]);
});

Deno.test("an import still counts after rules that are invalid", () => {
  assert.equal(order('# { } :nonsense { } @import "a";', "", { files: { a: "p { order: 1 }" } }), 1);
});

Deno.test("added sheets follow the document's, and other defaults replace the browser's", () => {
  assert.equal(order("p { order: 1 }", "", { sheets: [{ name: "x.css", content: "p { order: 2 }" }] }), 2);
  const { of } = styled("<p>", {
    defaults: "html { -nextpdf-layout: house } p { color: var(--c) }",
    variables: { "--c": "red" },
  });
  assert.deepEqual([of("p").house, of("p").color, of("p").marginTop], [true, "#ff0000", 0]);
  assert.deepEqual(
    ["<style></style>", "<svg><style></style></svg>", "<link rel=icon href=a>"].map((html) =>
      bringsSheet(parseHtml(html))
    ),
    [true, false, false],
  );
});

Deno.test("what is unsupported and applies gets one warning, with its line", () => {
  const { warnings } = styled(`<style>
    p { filter: blur(1px); display: ruby; cursor: pointer; -moz-x: 1; mso-y: 1; *zoom: 1; mask: none }
    p { width: -moz-available; top: bad; top: 0; transition: all 1s }
    p:nonsense { color: red } a:nonsense, p::-moz-x { color: red } .absent { filter: blur(1px) }
    @container (width > 0) { p { color: red } }
    </style><p><p class=other>
    <b style="colour: red"></b><i hidden style="filter: blur(1px)">`);
  assert.deepEqual(warnings.toSorted(), [
    'in.html, line 2: the property "filter" is not supported',
    'in.html, line 2: the value "ruby" of display is not supported',
    'in.html, line 4: the selector "p:nonsense" is not supported',
    'in.html, line 5: "@container (width > 0)" is not supported',
    'in.html, line 7: the property "colour" is not supported',
  ]);
});

Deno.test("page rules cascade by name, place and side", () => {
  const { page, of } = styled(`<style>html { font-size: 10pt } p { width: 100vw }
    @page :first { margin-top: 10%; @top-left { content: none } }
    @page { size: 300pt 400pt; margin: 2em; @top-left { content: counter(page) } }
    @page wide:left { size: landscape }</style><p>`);
  assert.deepEqual([page().style.marginTop, page().marginBoxes, of("p").width], [40, {}, 260]);
  const later = page({ number: 3 });
  assert.deepEqual([later.style.size, later.style.marginTop, later.marginBoxes["top-left"].verticalAlign], [
    [300, 400],
    20,
    "middle",
  ]);
  assert.equal(page({ number: 5 }), later);
  assert.deepEqual(page({ name: "wide", side: "left" }).style.size, [800, 600]);
});

Deno.test("font faces and counter styles are gathered, and no font is read until it is wanted", () => {
  const { cascade, asked, warnings } = styled(`<style>
    @font-face { font-family: My Face; src: url(a.eot?#x), local(X), url(a.woff2) format("woff2"); font-weight: 700 100;
      unicode-range: U+0-7F, u+4??, U+1e00-1e9f; font-display: swap }
    @counter-style tally { system: fixed 3; symbols: a "b"; range: 1 infinite }</style>`);
  const [{ family, weight, unicodeRanges, sources }] = cascade.fontFaces;
  assert.deepEqual([family, weight, unicodeRanges], ["My Face", [100, 700], [[0, 0x7f], [0x400, 0x4ff], [
    0x1e00,
    0x1e9f,
  ]]]);
  assert.deepEqual([sources.map((each) => each.local ?? each.name), asked], [["X", "a.woff2"], []]);
  assert.deepEqual([sources[1].read(), warnings], [undefined, ["in.html, line 2: a.woff2 does not exist"]]);
  assert.deepEqual(cascade.counterStyles.get("tally"), {
    system: "fixed",
    first: 3,
    symbols: ["a", "b"],
    range: [[1, Infinity]],
  });
});

Deno.test("alike elements share one style", () => {
  const rows = Array.from({ length: 500 }, (_, at) => `<tr id=r${at}><td>a<td class=n style="color: red">1`).join("");
  const { styles } = styled(`<style>tr:nth-child(odd) { color: blue } .n { order: 1 }</style><table>${rows}`);
  const inRows = [...styles].filter(([{ tagName }]) => tagName === "tr" || tagName === "td");
  assert.equal(new Set(inRows.map(([, style]) => style)).size, 6);
});

Deno.test("a template's data can be a value, but never syntax or a file", () => {
  const filled = (value) => {
    const data = shield(value);
    return styled(
      `<style>p { color: ${data}; background: ${data} } p::after { content: "${data}" } /* ${data} */</style><p style="outline-color: ${data}">`,
    );
  };
  const brand = filled("rgb(1, 2, 3)").of("p");
  assert.deepEqual([brand.color, brand.outlineColor], ["#010203", "#010203"]);
  for (
    const value of [
      "red; order: 1",
      "red } p { order: 1",
      '"; order: 1; x: "',
      "url(a.png)",
      "*/ p { order: 1 }",
      "a\\",
      "</style>",
    ]
  ) {
    const { of, pseudo } = filled(value);
    assert.deepEqual([of("p").order, of("p").backgroundImage, pseudo("p", "after").content[0].text], [
      0,
      [undefined],
      value,
    ]);
  }
});

Deno.test("a template's data adds no selector", () => {
  assert.equal(order(`@media print { a:not(b) .${shield("x, p")} { order: 1 } }`), 0);
});

Deno.test("a thing that is unsupported on many lines is named once, and warnings have an end", () => {
  const rows = (name) => Array.from({ length: 200 }, (_, at) => `<p style="order: ${at}; ${name(at)}: 1">`).join("\n");
  assert.deepEqual(styled(rows(() => "x")).warnings, ['in.html, line 1: the property "x" is not supported']);
  const { warnings } = styled(rows((at) => `x${at}`));
  assert.deepEqual(warnings.slice(100), ["the CSS has more than 100 warnings; the rest are not shown"]);
});

Deno.test("sheets past a limit are refused, with their place", () => {
  const doubling = Array.from({ length: 30 }, (_, at) => `--v${at + 1}: var(--v${at}) var(--v${at});`).join("");
  assert.throws(
    () => declared(`--v0: a; ${doubling} content: var(--v30)`),
    /in.html, line 1: .* limit of 10000 tokens/,
  );
  assert.throws(() => order("p {".repeat(200)), /in.html, line 1: .* limit of 100 levels/);
  assert.throws(() => order(`p { order: ${"calc(".repeat(200)} }`), /in.html, line 1: .* limit of 100 levels/);
  const files = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`${at}`, `@import "${at + 1}"; @import "${at + 1}";`]),
  );
  assert.throws(() => order('@import "0";', "", { files }), /limit of 1000 sheets/);
});

Deno.test("an inline drawing gets the page's rules and variables, as text", () => {
  const { byId } = styled(`<style>div { --c: red; stroke: blue } .a { fill: var(--c) !important }</style>
    <div><svg><rect class=a style="fill: green; opacity: /**/ .5" /></svg>`);
  const declaredFor = openSvgSheets(byId.svg);
  assert.deepEqual(Object.fromEntries(declaredFor(byId.rect).values), { fill: "red", opacity: ".5" });
  assert.deepEqual(Object.fromEntries(declaredFor(byId.svg).values), { stroke: "blue" });
  assert.deepEqual([...declarationsFrom("FILL: url(#a) ; x")], [["fill", "url(#a)"]]);
});

Deno.test("a sheet that names only fonts needs no reader of pictures", () => {
  const face = '@font-face { font-family: A; src: local(A), url("a.ttf") format("truetype") }';
  const names = (css) => styled(`<style>${css}</style>`).cascade.namesFiles;
  assert.equal(names(face), false);
  assert.equal(names(`${face} p { /* src: */ background: url(a.png) }`), true);
});
