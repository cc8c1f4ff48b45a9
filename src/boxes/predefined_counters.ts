// CSS Counter Styles 3, 6 and 7.1.
import type { CounterStyleRule } from "../css/mod.ts";

/** Each script's digits run on from its zero. */
const ZEROS = {
  "decimal": 0x30,
  "arabic-indic": 0x660,
  "persian": 0x6f0,
  "devanagari": 0x966,
  "bengali": 0x9e6,
  "gurmukhi": 0xa66,
  "gujarati": 0xae6,
  "oriya": 0xb66,
  "tamil": 0xbe6,
  "telugu": 0xc66,
  "kannada": 0xce6,
  "malayalam": 0xd66,
  "thai": 0xe50,
  "lao": 0xed0,
  "tibetan": 0xf20,
  "myanmar": 0x1040,
  "khmer": 0x17e0,
  "cambodian": 0x17e0,
  "mongolian": 0x1810,
};
const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const BULLETS = { "disc": "•", "circle": "◦", "square": "▪", "disclosure-open": "▾", "disclosure-closed": "▸" };
const HAN_DIGITS = "一二三四五六七八九";

function run(first: number, length: number): string[] {
  return Array.from({ length }, (_, at) => String.fromCodePoint(first + at));
}

function alphabet(letters: Iterable<string>, suffix?: string): CounterStyleRule {
  return { system: "alphabetic", symbols: [...letters], suffix };
}

function additive(symbols: [number, string][], range: [number, number], more?: object): CounterStyleRule {
  return { system: "additive", additiveSymbols: symbols.toSorted(([a], [b]) => b - a), range: [range], ...more };
}

/** Nine letters for the units, nine for the tens, and so on. */
function byNines(letters: Iterable<string>): [number, string][] {
  return [...letters].map((letter, at) => [(at % 9 + 1) * 10 ** Math.floor(at / 9), letter]);
}

function roman(letters: (text: string) => string): CounterStyleRule {
  return additive(Object.entries(ROMAN).map(([symbol, weight]) => [weight, letters(symbol)]), [1, 3999]);
}

/** Below a hundred, Chinese and Japanese count alike. */
function han(zero: string, most: number): CounterStyleRule {
  const symbols = ["", "十", "百", "千"].flatMap((unit) =>
    [...HAN_DIGITS].map((digit, at) => (unit && at === 0 ? "" : digit) + unit)
  );
  return additive([...byNines(symbols), [0, zero]], [0, most], { suffix: "、", fallback: "cjk-decimal" });
}

const RULES: Record<string, () => CounterStyleRule> = {
  "decimal-leading-zero": () => ({ system: "extends", extends: "decimal", pad: [2, "0"] }),
  "cjk-decimal": () => ({ system: "numeric", symbols: ["〇", ...HAN_DIGITS], range: [[0, Infinity]], suffix: "、" }),
  "lower-roman": () => roman(String),
  "upper-roman": () => roman((text) => text.toUpperCase()),
  "lower-alpha": () => alphabet(run(0x61, 26)),
  "upper-alpha": () => alphabet(run(0x41, 26)),
  "lower-latin": () => alphabet(run(0x61, 26)),
  "upper-latin": () => alphabet(run(0x41, 26)),
  "lower-greek": () => alphabet(run(0x3b1, 25).filter((letter) => letter !== "ς")),
  "armenian": () => additive(byNines(run(0x531, 36)), [1, 9999]),
  "upper-armenian": () => additive(byNines(run(0x531, 36)), [1, 9999]),
  "lower-armenian": () => additive(byNines(run(0x561, 36)), [1, 9999]),
  "georgian": () => additive(byNines("აბგდევზჱთიკლმნჲოპჟრსტჳფქღყშჩცძწჭხჴჯჰჵ"), [1, 19999]),
  // 15 and 16 are written as 9 + 6 and 9 + 7, so 17 to 19 must be listed too.
  "hebrew": () =>
    additive([
      ...byNines("אבגדהוזחטיכלמנסעפצקרשת"),
      ...["טו", "טז", "יז", "יח", "יט"].map((symbol, at): [number, string] => [15 + at, symbol]),
      ...[..."אבגדהוזחטי"].map((letter, at): [number, string] => [1000 * (at + 1), `${letter}׳`]),
    ], [1, 10999]),
  "hiragana": () =>
    alphabet("あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん", "、"),
  "katakana": () =>
    alphabet("アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヰヱヲン", "、"),
  "hiragana-iroha": () =>
    alphabet("いろはにほへとちりぬるをわかよたれそつねならむうゐのおくやまけふこえてあさきゆめみしゑひもせす", "、"),
  "katakana-iroha": () =>
    alphabet("イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス", "、"),
  "cjk-earthly-branch": () => ({ system: "fixed", symbols: [..."子丑寅卯辰巳午未申酉戌亥"], suffix: "、" }),
  "cjk-heavenly-stem": () => ({ system: "fixed", symbols: [..."甲乙丙丁戊己庚辛壬癸"], suffix: "、" }),
  "japanese-informal": () => han("〇", 9999),
  "simp-chinese-informal": () => han("零", 99),
  "trad-chinese-informal": () => han("零", 99),
  "cjk-ideographic": () => han("零", 99),
};

export function predefinedCounterStyle(name: string): CounterStyleRule | undefined {
  if (Object.hasOwn(ZEROS, name)) return { system: "numeric", symbols: run(ZEROS[name as keyof typeof ZEROS], 10) };
  if (Object.hasOwn(BULLETS, name)) {
    return { system: "cyclic", symbols: [BULLETS[name as keyof typeof BULLETS]], suffix: " " };
  }
  return Object.hasOwn(RULES, name) ? RULES[name]() : undefined;
}
