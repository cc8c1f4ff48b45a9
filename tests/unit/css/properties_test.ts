import assert from "node:assert/strict";
import { resolve } from "../../../src/model/computed_style.ts";
import { declared, styled } from "./styled.ts";

/** Percentages are resolved against 200. */
const plain = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => each?.of ? `${resolve(each, 200)} of 200` : each));

function expect(declarations, expected, around) {
  const style = declared(declarations, around);
  const actual = Object.fromEntries(Object.keys(expected).map((key) => [key, style[key]]));
  assert.deepEqual(plain(actual), expected, declarations);
}

Deno.test("a shorthand sets what it names and resets the rest", () => {
  expect("padding: 1pt 2pt 3pt", { paddingTop: 1, paddingRight: 2, paddingBottom: 3, paddingLeft: 2 });
  expect("border-color: red; color: blue; border: dashed", { borderTopWidth: 2.25, borderLeftColor: "#0000ff" });
  expect("border-radius: 1pt 2pt / 50%", { borderBottomLeftRadius: [2, "100 of 200"] });
  expect("font: small-caps 600 2em/50% Gill Sans, SERIF", {
    fontSize: 20,
    lineHeight: 10,
    fontWeight: 600,
    fontStyle: "normal",
    fontFeatures: "smcp=1",
    fontFamily: ["Gill Sans", "serif"],
  }, "font: italic 10pt x");
  expect("flex: 2", { flexGrow: 2, flexShrink: 1, flexBasis: "0 of 200" });
  expect("flex: 10pt 0 0", { flexGrow: 0, flexShrink: 0, flexBasis: 10 });
  expect("flex: auto", { flexGrow: 1, flexBasis: "auto" });
  expect("columns: 10pt auto", { columnWidth: 10, columnCount: "auto" });
  expect("list-style: none inside", { listStyleType: "none", listStylePosition: "inside" });
  expect("place-content: safe end space-between", { alignContent: "safe end", justifyContent: "space-between" });
  expect("white-space: pre-line", { whiteSpaceCollapse: "preserve-breaks", textWrapMode: "wrap" }, "white-space: pre");
  expect("page-break-after: always", { breakAfter: "page" });
  expect("border-image: none 10 20% fill / 2 / 3pt round", {
    borderImageSlice: { sides: [10, "40 of 200", 10, "40 of 200"], fill: true },
    borderImageOutset: [3, 3, 3, 3],
    borderImageRepeat: ["round", "round"],
  });
});

Deno.test("backgrounds have layers, positions from any edge, and gradients", () => {
  expect(
    "background: none bottom 5pt right / 9pt repeat-x content-box, linear-gradient(to left, red 1pt 2pt, 9%, blue) #fff",
    {
      backgroundColor: "#ffffff",
      backgroundPositionX: ["200 of 200", "0 of 200"],
      backgroundPositionY: ["195 of 200", "0 of 200"],
      backgroundSize: [[9, "auto"], ["auto", "auto"]],
      backgroundClip: ["content-box", "border-box"],
      backgroundImage: [null, {
        kind: "linear",
        direction: 1.5 * Math.PI,
        repeating: false,
        stops: [{ color: "#ff0000", at: 1 }, { color: "#ff0000", at: 2 }, { at: "18 of 200" }, { color: "#0000ff" }],
      }],
    },
  );
  expect("background-position: left 5pt", { backgroundPositionX: ["0 of 200"], backgroundPositionY: [5] });
  expect("background-position: top", { backgroundPositionX: ["100 of 200"], backgroundPositionY: ["0 of 200"] });
  const [radial] = declared("background: repeating-radial-gradient(5pt at 0 0, red, blue)").backgroundImage;
  assert.deepEqual([radial.circle, radial.size, radial.at, radial.repeating], [true, [5, 5], [0, 0], true]);
  const [{ stops }] = declared("background: linear-gradient(in hsl, red, blue)").backgroundImage;
  assert.equal(stops[(stops.length - 1) / 2].color, "#ff00ff");
});

Deno.test("grids have tracks, areas and lines", () => {
  const fr = { min: "auto", max: { fr: 1 } };
  expect("grid-template-columns: [a] repeat(2, 1fr [b])", { gridTemplateColumns: [["a"], fr, ["b"], fr, ["b"]] });
  expect('grid: "a a" 1fr ". b" / 1fr 1fr', {
    gridTemplateAreas: [["a", "a"], [".", "b"]],
    gridTemplateRows: [fr, { min: "auto", max: "auto" }],
  });
  expect('grid-template-areas: "a b" "b a"', { gridTemplateAreas: [] });
  expect("grid: auto-flow dense 1fr / 1fr", {
    gridAutoFlow: "row dense",
    gridAutoRows: [fr],
    gridTemplateColumns: [fr],
  });
  expect("grid-area: x / span 2", {
    gridRowEnd: { name: "x" },
    gridColumnStart: { span: true, number: 2 },
    gridColumnEnd: {},
  });
  assert.equal(declared("grid-template-rows: repeat(999999999, 1pt)").gridTemplateRows.length, 10_000);
});

Deno.test("logical properties follow the element's own direction, in order with the physical ones", () => {
  expect("margin-inline: 1pt 2pt", { marginLeft: 1, marginRight: 2 });
  expect("margin-right: 9pt; margin-inline-start: 1pt; direction: rtl", { marginLeft: 0, marginRight: 1 });
  expect(
    "inset-inline-end: 1pt; left: 9pt; float: inline-start",
    { left: 9, right: "auto", float: "right" },
    "direction: rtl",
  );
  expect("border-start-end-radius: 1pt", { borderTopLeftRadius: [1, 1] }, "direction: rtl");
});

Deno.test("floats, positioned boxes and items become blocks", () => {
  expect("display: inline-flex; float: left", { display: "flex" });
  expect("display: inline; float: left; position: absolute", { display: "block", float: "none", wasInline: true });
  expect("display: table-cell; float: left", { display: "block", float: "none" }, "display: grid");
  expect("display: inline flow-root", { display: "inline-block" });
  const { of } = styled('<div style="display: flex"><p style="display: contents"><b>');
  assert.equal(of("b").display, "block");
});

Deno.test("values that depend on one another are reconciled", () => {
  expect("border-width: 5pt; outline-width: 5pt", { borderTopWidth: 0, outlineWidth: 0 });
  expect("overflow-x: hidden", { overflowX: "hidden", overflowY: "auto" });
  expect("color: blue; border-color: inherit", { borderTopColor: "#0000ff" }, "color: red");
  expect("font-weight: bolder", { fontWeight: 900 }, "font-weight: bold");
  expect("font-family: monospace; font-size: 2em", { fontSize: 19.5 });
  expect("font-family: monospace; font-size: 2em", { fontSize: 24 }, "font-size: 16px");
  expect("font-variant-numeric: tabular-nums", { fontFeatures: "tnum=1,ss01=1" }, 'font-feature-settings: "ss01"');
  expect("transform: translateX(1pt); scale: 2", {
    transform: [{ matrix: [2, 0, 0, 2, 0, 0] }, { translate: [1, 0] }],
  });
  expect("position: sticky; top: 5pt", { position: "relative", top: "auto" });
  expect("page: auto", { page: "cover" }, "page: cover");
});

Deno.test("a text decoration reaches what lies in flow within, in its own colour", () => {
  const line = { line: "underline", style: "wavy", color: "#ff0000", thickness: "auto" };
  expect("color: blue; text-decoration: none", { decorations: [line] }, "color: red; text-decoration: underline wavy");
  expect("display: inline-block", { decorations: [] }, "text-decoration: underline");
});

Deno.test("an outside marker is not struck through with its item", () => {
  const { pseudo } = styled('<ul style="text-decoration: line-through"><li id=a><li id=b style="list-style: inside">');
  assert.deepEqual(["a", "b"].map((id) => pseudo(id, "marker").decorations.length), [0, 1]);
});

Deno.test("an animation that ends and holds its last keyframe is printed at rest", () => {
  const opacity = (animation) =>
    styled(`<style>@keyframes show { from { opacity: .1 } 50% { opacity: .5 } 90%, to { opacity: 1 } }</style>
      <p style="opacity: 0; animation: ${animation}">`).of("p").opacity;
  const animations = ["show 1s ease-in 2s forwards", "1s both 2 alternate show", "show 1s", "show 1s both infinite"];
  assert.deepEqual(animations.map(opacity), [1, 0.1, 0, 0]);
});

Deno.test("presentational attributes count, below any rule of the author's", () => {
  const { of } = styled(
    `<style>* { height: 1pt }</style><table border=2 cellpadding=4 width="50%" height=90 align=center>
    <tr align=right><th><td bgcolor=chucknorris width="8;color:red"><font size=+2 face='A"b'><p dir=auto>שלום`,
  );
  assert.deepEqual(plain([of("table").width, of("table").height, of("table").marginLeft]), ["100 of 200", 1, "auto"]);
  assert.deepEqual([of("th").textAlign, of("th").paddingTop, of("th").borderTopWidth], ["right", 3, 0.75]);
  assert.deepEqual([of("td").backgroundColor, of("td").width, of("td").color], ["#c00000", 6, "#000000"]);
  assert.deepEqual([of("font").fontSize, of("font").fontFamily, of("p").direction], [18, ['A"b'], "rtl"]);
});

Deno.test("without a doctype, lengths need no unit and tables reset their font", () => {
  const html = '<body style="font-size: 40; color: ff0000; line-height: 2"><table>';
  const { of } = styled(html, { doctype: "" });
  assert.deepEqual([of("body").fontSize, of("body").color, of("table").fontSize], [30, "#ff0000", 12]);
  assert.equal(styled(html).of("body").fontSize, 12);
});
