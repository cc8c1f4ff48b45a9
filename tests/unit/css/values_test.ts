import assert from "node:assert/strict";
import { colorFrom, openCascade } from "../../../src/css/mod.ts";
import { parseHtml } from "../../../src/markup/dom.ts";
import { resolve } from "../../../src/model/computed_style.ts";
import { declared, styled } from "./styled.ts";

const near = (actual, expected, message) => assert.ok(Math.abs(actual - expected) < 1e-6, `${message}: ${actual}`);

Deno.test("every unit and math function comes to points", () => {
  const cases = {
    "96px": 72,
    "2.54CM": 72,
    "101.6Q": 72,
    "6pc": 72,
    "1e1pt": 10,
    "2em": 40,
    "2rem": 24,
    "2ch": 20,
    "2lh": 60,
    "10vw": 50,
    "10dvmax": 70,
    "25%": 50,
    "calc(100% - 2 * (1em + 5pt))": 150,
    "calc(1in / 1pt * 1pt)": 72,
    "min(50%, 10em, 9in)": 100,
    "clamp(10pt, 1%, 30pt)": 10,
    "round(up, 21pt, 5pt)": 25,
    "mod(-7pt, 5pt)": 3,
    "rem(-7pt, 5pt)": -2,
    "hypot(3pt, 4pt)": 5,
    "calc(sin(30deg) * pow(2, 3) * sign(-1em) * 1pt)": -4,
    "calc(NaN * 1pt)": 0,
  };
  for (const [value, points] of Object.entries(cases)) {
    near(resolve(declared(`margin-left: ${value}`, "font: 20pt/1.5 serif").marginLeft, 200), points, value);
  }
});

Deno.test("an invalid value leaves the one before it, and a calculation is brought within range", () => {
  for (
    const bad of ["-1pt", "5", "calc(1pt+2pt)", "calc(1pt + 2)", "calc(1pt * 1pt)", "1pt 2pt", "1deg", "calc()", ""]
  ) {
    assert.equal(declared(`width: 9pt; width: ${bad}`).width, 9, bad);
  }
  assert.equal(declared("width: calc(1pt - 5pt)").width, 0);
  assert.equal(declared("z-index: 3; z-index: 1.5").zIndex, 3);
});

Deno.test("colours are read in every notation of CSS Color 4", () => {
  const cases = {
    RebeccaPurple: "#663399",
    "#0F08": "#00ff0088",
    transparent: "#00000000",
    "RGB(300, -5, 0, 50%)": "#ff000080",
    "rgb(100% none 51 / .2)": "#ff003333",
    "rgb(calc(255 / 5) 0 0)": "#330000",
    "hsl(0.5turn 100% 25%)": "#008080",
    "hsla(-240, 100%, 50%, 1)": "#00ff00",
    "hwb(120 0% 49.8%)": "#008000",
    "lab(46.2775% -47.5621 48.5837)": "#008000",
    "lch(46.2775% 67.9892 134.3912)": "#008000",
    "oklab(51.975% -0.1403 0.10768)": "#008000",
    "oklch(51.975% 0.17686 142.495)": "#008000",
    "color(display-p3 0.21604 0.49418 0.13151)": "#008000",
    "color(srgb-linear 0 0.21586 0)": "#008000",
    "color(xyz 0.07719 0.15438 0.02573)": "#008000",
    "color-mix(in srgb, red 20%, blue)": "#3300cc",
    "color-mix(in oklab, white 20%, transparent)": "#ffffff33",
    "color-mix(in hsl longer hue, red, yellow)": "#0080ff",
    "rgb(from #123456 b g r / 50%)": "#56341280",
    "hsl(from red calc(h + 120) s l)": "#00ff00",
    "light-dark(red, blue)": "#ff0000",
    currentColor: "#010203",
  };
  for (const [text, color] of Object.entries(cases)) assert.equal(colorFrom(text, "#010203"), color, text);
  for (
    const bad of [
      "#12345",
      "rgb(1, 2)",
      "rgb(1, 2%, 3)",
      "rgb(1, 2 3)",
      "lab(1, 2, 3)",
      "constructor",
      "color(x 0 0 0)",
    ]
  ) {
    assert.equal(colorFrom(bad), undefined, bad);
  }
});

Deno.test("variables inherit, fall back, and are void in a cycle", () => {
  assert.equal(declared("--a: 2pt; width: var(--b)", "--a: 1pt; --b: calc(var(--a) * 3)").width, 3);
  assert.equal(declared("width: var(--none, var(--A, 4pt))", "--a: 1pt").width, 4);
  assert.equal(declared("--a: var(--b, 1pt); --b: var(--a, 2pt); width: var(--a, 5pt)").width, 5);
  assert.equal(declared("--a: initial; width: var(--a, 6pt)", "--a: 1pt").width, 6);
  assert.equal(declared("--gap: ; margin: var(--gap) 7pt").marginLeft, 7);
  assert.equal(declared("--n: 5; width: 1pt; width: var(--n)pt").width, "auto");
  assert.equal(declared("color: red; color: var(--none)", "color: blue").color, "#0000ff");
  assert.equal(declared("margin: var(--m); margin-top: 1pt", "--m: 2pt 3pt").marginRight, 3);
});

Deno.test("a registered property has its initial value, and need not inherit", () => {
  const { of } = styled(`<style>@property --w { syntax: "*"; inherits: false; initial-value: 2pt }
    div { --w: 9pt } div, p { width: var(--w) }</style><div><p>`);
  assert.deepEqual([of("div").width, of("p").width], [9, 2]);
});

Deno.test("attr() gives each element its own value, of the type asked for", () => {
  const { of, pseudo, asked } = styled(`<style>p { width: attr(w px, 1pt); color: attr(c type(<color>));
    background-image: image-set(attr(c) 1x) } p::before { content: attr(w) }</style><p id=a w=8 c=red><p id=b w='"x'>`);
  assert.deepEqual([of("a").width, of("a").color, of("b").width, of("b").color], [6, "#ff0000", 1, "#000000"]);
  assert.deepEqual(["a", "b"].map((id) => pseudo(id, "before").content[0].text), ["8", '"x']);
  assert.deepEqual([of("a").backgroundImage, asked], [[undefined], []]);
});

Deno.test("ex and ch go by the font, once the cascade can measure it", () => {
  const root = parseHtml('<html style="font-size: 10pt; width: 2ex; height: 2ch">');
  const cascade = openCascade({ root, page: { width: 9, height: 9, margins: {} } });
  const font = { metrics: { xHeight: 0.8 }, covers: () => true, shape: () => ({ width: 1000 }) };
  cascade.measureWith({ primaryFont: () => font });
  const { width, height } = cascade.styleOf(root, cascade.initial);
  assert.deepEqual([width, height], [16, 20]);
});
