import { dataView } from "../../base/bytes.ts";
import { accentedPart } from "./accents.ts";
import { smallNumber } from "./cff_syntax.ts";
import { type Bar, callGuard, type FontFile, type FontProgram, longs } from "./font_program.ts";
import { type Charstring, readType1, type Type1Font, writeType1 } from "./type1_font.ts";

// Operators of Type 1 charstrings (Adobe Type 1 Font Format, chapter 6). An escaped one counts from 1200.
const [HLINETO, VLINETO, CLOSEPATH, CALL, RETURN, ESCAPE, HSBW, END, RMOVETO, LONG] = [
  6,
  7,
  9,
  10,
  11,
  12,
  13,
  14,
  21,
  255,
];
const [SEAC, DIVIDE, CALL_OTHER, POP] = [1206, 1212, 1216, 1217];
/** Flex and hint replacement own the first subroutines. */
const RESERVED_SUBROUTINES = 4;

/** The keys of the glyphs and of all that they are built of. */
function needs({ charstrings }: Type1Font, names: readonly Charstring["key"][]): Set<Charstring["key"]> {
  // A font may hold a second set of outlines under the same keys.
  const byKey = Map.groupBy(charstrings, ({ key }) => key), guard = callGuard();
  const kept = new Set([".notdef", ...names, ...Array(RESERVED_SUBROUTINES).keys()]);
  const stack: number[] = [], handedOver: number[] = [];

  function run(code: Uint8Array, depth: number): void {
    guard(depth);
    for (let at = 0; at < code.length;) {
      if (code[at] >= 32) {
        const [value, length] = code[at] === LONG ? [dataView(code).getInt32(at + 1), 5] : smallNumber(code, at);
        stack.push(value);
        at += length;
        continue;
      }
      const first = code[at++], operator = first === ESCAPE ? 1200 + code[at++] : first;
      if (operator === RETURN || operator === END) return;
      if (operator === CALL) {
        const number = stack.pop()!;
        kept.add(number);
        for (const subroutine of byKey.get(number) ?? []) run(subroutine.code, depth + 1);
      } else if (operator === CALL_OTHER) {
        const [count] = stack.splice(-2);
        handedOver.push(...stack.splice(stack.length - count).reverse());
      } else if (operator === POP) stack.push(handedOver.pop() ?? 0);
      else if (operator === DIVIDE) stack.pop();
      else {
        if (operator === SEAC) { for (const part of stack.slice(-2)) kept.add(accentedPart(part).name); }
        stack.length = 0;
      }
    }
  }

  for (const key of kept) if (typeof key === "string") byKey.get(key)?.forEach(({ code }) => run(code, 0));
  return kept;
}

function barOutline({ right, bottom, top }: Bar): Uint8Array {
  const step = (operator: number, ...values: number[]): number[] => [
    ...values.flatMap((value) => [LONG, ...longs([value])]),
    operator,
  ];
  const sides = [step(HLINETO, right), step(VLINETO, top - bottom), step(HLINETO, -right)];
  return Uint8Array.from([step(HSBW, 0, 1000), step(RMOVETO, 0, bottom), ...sides, CLOSEPATH, END].flat());
}

function narrowed(font: Type1Font, names: readonly Charstring["key"][]): Type1Font {
  const kept = needs(font, names), charstrings: Charstring[] = [];
  let passed = "";
  for (const entry of font.charstrings) {
    passed = passed.trimEnd() + entry.before;
    if (!kept.has(entry.key) && typeof entry.key === "string") continue;
    charstrings.push({
      ...entry,
      before: passed || "\n",
      code: kept.has(entry.key) ? entry.code : Uint8Array.of(RETURN),
    });
    passed = "";
  }
  const clear = font.clear.replace(/dup\s+[\d#]+\s*\/([^\s/]+)\s+put\s*/g, (line, name) => kept.has(name) ? line : "");
  return { ...font, clear, charstrings, after: passed + font.after };
}

export function type1Program(bytes: Uint8Array): FontProgram {
  const font = readType1(bytes);
  const names = [
    ...new Set([".notdef", ...font.charstrings.map(({ key }) => key).filter((key) => typeof key === "string")]),
  ];
  return {
    withBars(barOf): FontFile {
      const bars = new Map<Charstring["key"], Uint8Array>(names.map((name, glyph) => [name, barOutline(barOf(glyph))]));
      return writeType1({
        ...font,
        clear: font.clear.replace(/\/FontMatrix\s*\[[^\]]*\]/, "/FontMatrix [0.001 0 0 0.001 0 0]"),
        charstrings: font.charstrings.map((entry) => ({ ...entry, code: bars.get(entry.key) ?? entry.code })),
      });
    },
    withOnly: (glyphs) => writeType1(narrowed(font, [...glyphs].map((glyph) => names[glyph]))),
  };
}
