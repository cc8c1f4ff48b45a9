// CSS Counter Styles 3, 2 and 3.
import { quote } from "../base/failure.ts";
import type { CounterStyleRule } from "../css/mod.ts";
import type { CounterStyle } from "../model/computed_style.ts";
import { predefinedCounterStyle } from "./predefined_counters.ts";

export interface CounterFormats {
  /** As `counter()` gives it. */
  format(value: number, style: CounterStyle): string;
  /** With its prefix and suffix. */
  marker(value: number, style: CounterStyle): string;
}

/** A longer representation takes the fallback, as the specification allows. */
const MOST_SYMBOLS = 120;
/** Ends a loop of `extends` or of `fallback`. */
const LONGEST_CHAIN = 20;

export function counterFormats(
  defined: Map<string, CounterStyleRule>,
  warn: (message: string) => void,
): CounterFormats {
  const rules = new Map<string, CounterStyleRule>();

  function ruleOf(style: CounterStyle, chain = 0): CounterStyleRule {
    if (typeof style !== "string") {
      return style.system === "string"
        ? { system: "cyclic", symbols: style.symbols, suffix: "" }
        : { ...style as CounterStyleRule, suffix: " " };
    }
    if (rules.has(style)) return rules.get(style)!;
    let rule = chain > LONGEST_CHAIN ? undefined : defined.get(style) ?? predefinedCounterStyle(style.toLowerCase());
    if (!rule) {
      warn(`the counter style ${quote(style)} is not known, so decimal is used; define it with @counter-style`);
    }
    if (rule?.system === "extends") {
      const { system: _, ...own } = rule;
      rule = { ...ruleOf(rule.extends!, chain + 1), ...own };
    }
    return rules.set(style, rule ?? predefinedCounterStyle("decimal")!).get(style)!;
  }

  function format(value: number, style: CounterStyle, chain = 0): string {
    if (style === "none") return "";
    if (style === "decimal" || chain > LONGEST_CHAIN) return String(value);
    const rule = ruleOf(style);
    const isSigned = value < 0 && rule.system !== "cyclic" && rule.system !== "fixed";
    const inRange = rule.range?.some(([least, most]) => least <= value && value <= most) ??
      (value >= 0 || ["cyclic", "numeric", "fixed"].includes(rule.system));
    const text = inRange ? represent(isSigned ? -value : value, rule) : undefined;
    if (text === undefined) return format(value, rule.fallback ?? "decimal", chain + 1);
    const [before, after] = isSigned ? rule.negative ?? ["-", ""] : ["", ""];
    const [length, symbol] = rule.pad ?? [0, ""];
    const lacking = Math.min(length, MOST_SYMBOLS) - [...before + text + after].length;
    return before + symbol.repeat(Math.max(0, lacking)) + text + after;
  }

  return {
    format,
    marker(value, style): string {
      const { prefix = "", suffix = ". " } = ruleOf(style);
      return prefix + format(value, style) + suffix;
    },
  };
}

/** Undefined where the system has no way to write the value. */
function represent(value: number, rule: CounterStyleRule): string | undefined {
  const { symbols = [], first = 1 } = rule;
  const base = symbols.length;
  if (rule.system === "additive") return added(value, rule.additiveSymbols ?? []);
  if (base === 0) return undefined;
  if (rule.system === "cyclic") return symbols.at((value - 1) % base);
  if (rule.system === "fixed") return symbols[value - first];
  if (rule.system === "symbolic") {
    const times = Math.ceil(value / base);
    return value > 0 && times <= MOST_SYMBOLS ? symbols[(value - 1) % base].repeat(times) : undefined;
  }
  if (base < 2) return undefined;
  // An alphabet has no zero: after z comes aa.
  const shift = rule.system === "alphabetic" ? 1 : 0;
  if (value === 0) return shift ? undefined : symbols[0];
  let text = "";
  for (let rest = value; rest > 0; rest = Math.floor((rest - shift) / base)) {
    text = symbols[(rest - shift) % base] + text;
  }
  return text;
}

function added(value: number, symbols: [weight: number, symbol: string][]): string | undefined {
  if (value === 0) return symbols.find(([weight]) => weight === 0)?.[1];
  let [text, rest] = ["", value];
  for (const [weight, symbol] of symbols) {
    if (weight === 0) continue;
    if (rest / weight > MOST_SYMBOLS) return undefined;
    text += symbol.repeat(Math.floor(rest / weight));
    rest %= weight;
  }
  return rest === 0 ? text : undefined;
}
