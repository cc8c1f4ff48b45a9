// The at-rules that define something by descriptors: `@font-face`, `@counter-style` and `@property`.
import { quote } from "../../base/failure.ts";
import { lazy } from "../../base/lazy.ts";
import type { FontFace } from "../../model/font.ts";
import type { CounterStyleRule } from "../cascade_types.ts";
import type { Declaration } from "../declaration.ts";
import { absoluteWeight, familyName, featureSettings, fontStretch, fontStyle } from "../properties/fonts.ts";
import { NOT_ON_PAPER, VENDOR_PREFIX } from "../properties/passed_over.ts";
import { fixedContext } from "../surroundings.ts";
import { serialise, splitAtCommas, type Token } from "../syntax/tokens.ts";
import { counterStyleName } from "../values/content.ts";
import { url } from "../values/image.ts";
import { integer, integerFrom } from "../values/numbers.ts";
import {
  after,
  anyOrder,
  call,
  customIdent,
  keyword,
  map,
  named,
  oneOf,
  optional,
  pair,
  readAll,
  type Reader,
  repeated,
  separated,
  sequence,
  string,
} from "../values/reader.ts";
import type { Registration } from "../variables.ts";

type Descriptors<R> = { [K in keyof R]?: R[K] extends Reader<infer T> ? T : never };

const everything: Reader<Token[]> = (input) => {
  input.at = input.tokens.length;
  return input.tokens;
};

function descriptorsOf<R extends Record<string, Reader<unknown>>>(
  declarations: Declaration[],
  readers: R,
): Descriptors<R> {
  const values: Record<string, unknown> = {};
  for (const { name, value, source, offset } of declarations) {
    const isKnown = Object.hasOwn(readers, name);
    const read = isKnown ? readAll(readers[name], value, fixedContext()) : undefined;
    if (read !== undefined) values[name] = read;
    else if (isKnown) source.warn(offset, `the value ${quote(serialise(value))} of ${name} is not supported`);
    else if (!NOT_ON_PAPER.test(name) && !VENDOR_PREFIX.test(name)) {
      source.warn(offset, `the descriptor ${quote(name)} is not supported`);
    }
  }
  return values as Descriptors<R>;
}

function span(reader: Reader<number>): Reader<[number, number] | null> {
  return oneOf(named({ auto: null }), map(pair(reader), ([a, b]): [number, number] => a < b ? [a, b] : [b, a]));
}

const unicodeRanges = map(everything, (tokens) => {
  const ranges = splitAtCommas(tokens).map((part) =>
    part.map((token) => token.raw).join("").match(/^u\+([\da-f?]{1,6})(?:-([\da-f]{1,6}))?$/i)
  );
  if (ranges.includes(null)) return undefined;
  return (ranges as string[][]).map(([, first, last = first]): [number, number] => [
    parseInt(first.replaceAll("?", "0"), 16),
    parseInt(last.replaceAll("?", "f"), 16),
  ]);
});

const fontFile = sequence(
  url,
  optional(call("format", separated(oneOf(string, customIdent())))),
  optional(call("tech", everything)),
);
const fontSource = oneOf(map(call("local", familyName), (local) => ({ local })), fontFile);

/** A source that cannot be parsed is passed over, as is one in a format that only old browsers read. */
const fontSources = map(
  everything,
  (tokens, context) =>
    splitAtCommas(tokens).flatMap((part): (string | { local: string })[] => {
      const source = readAll(fontSource, part, context);
      if (!Array.isArray(source)) return source ? [source] : [];
      const [address, formats] = source;
      const isReadable = formats?.some((format) => /^(?:woff|truetype|opentype|collection)/i.test(format)) ??
        !/\.eot\b/i.test(address);
      return isReadable ? [address] : [];
    }),
);

export function fontFaceOf(declarations: Declaration[]): FontFace | undefined {
  const { "font-family": family, src, ...rest } = descriptorsOf(declarations, {
    "font-family": familyName,
    src: fontSources,
    "font-weight": span(absoluteWeight),
    "font-stretch": span(fontStretch),
    "font-style": oneOf(fontStyle, named({ auto: "normal" })),
    "font-feature-settings": featureSettings,
    "unicode-range": unicodeRanges,
  });
  if (!family || !src?.length) return undefined;
  const { source, offset } = declarations.findLast(({ name }) => name === "src")!;
  return {
    family,
    weight: rest["font-weight"] ?? undefined,
    stretch: rest["font-stretch"] ?? undefined,
    italic: (rest["font-style"] ?? "normal") !== "normal",
    unicodeRanges: rest["unicode-range"],
    features: rest["font-feature-settings"] ?? "",
    sources: src.map((each) =>
      typeof each !== "string" ? each : {
        name: each.startsWith("data:") ? `(a data: URL, ${source.placeOf(offset)})` : each,
        read: lazy(() => source.read(offset, each)?.bytes),
      }
    ),
  };
}

const symbol = oneOf(string, customIdent());
const bound = (infinite: number): Reader<number> => oneOf(integer, named({ infinite }));
const counted = map(
  anyOrder({ count: integerFrom(0), symbol }),
  ({ count, symbol }): [number, string] | undefined =>
    count === undefined || symbol === undefined ? undefined : [count, symbol],
);

export function counterStyleOf(declarations: Declaration[]): CounterStyleRule | undefined {
  const { system: head = { system: "symbolic" }, "additive-symbols": additiveSymbols, range, "speak-as": _, ...rest } =
    descriptorsOf(declarations, {
      system: oneOf(
        map(
          keyword("cyclic", "numeric", "alphabetic", "symbolic", "additive"),
          (system): CounterStyleRule => ({ system }),
        ),
        map(after("fixed", optional(integer)), (first): CounterStyleRule => ({ system: "fixed", first: first ?? 1 })),
        map(after("extends", counterStyleName), (name): CounterStyleRule => ({ system: "extends", extends: name })),
      ),
      symbols: repeated(symbol),
      "additive-symbols": separated(counted),
      negative: map(repeated(symbol, 2), ([before, behind = ""]): [string, string] => [before, behind]),
      prefix: symbol,
      suffix: symbol,
      range: oneOf(named({ auto: null }), separated(sequence(bound(-Infinity), bound(Infinity)))),
      pad: counted,
      fallback: counterStyleName,
      "speak-as": everything,
    });
  const { system } = head;
  const least = system === "extends" ? 0 : system === "numeric" || system === "alphabetic" ? 2 : 1;
  const count = (system === "additive" ? additiveSymbols : rest.symbols)?.length ?? 0;
  if (count < least || (system === "extends" && count)) return undefined;
  return { ...head, ...rest, ...additiveSymbols && { additiveSymbols }, ...range && { range } };
}

export function registrationOf(declarations: Declaration[]): Registration | undefined {
  const { syntax, inherits, "initial-value": initial } = descriptorsOf(declarations, {
    syntax: string,
    inherits: named({ true: true, false: false }),
    "initial-value": everything,
  });
  return syntax === undefined || inherits === undefined ? undefined : { inherits, initial };
}
