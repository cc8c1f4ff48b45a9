// `<content-list>` (CSS Generated Content 3, and Generated Content for Paged Media).
import type { ContentPart, CounterStyle } from "../../model/computed_style.ts";
import { image, url } from "./image.ts";
import {
  after,
  call,
  customIdent,
  keyword,
  map,
  named,
  oneOf,
  optional,
  type Reader,
  repeated,
  sequence,
  string,
} from "./reader.ts";

/** CSS Counter Styles 3, 3: the names of the predefined styles are read in either case, and ours keep theirs. */
const PREDEFINED =
  /^(?:none|decimal(?:-leading-zero)?|disc|circle|square|(?:lower|upper)-[a-z]+|armenian|georgian|hebrew)$/i;

export const counterName = customIdent("none");
export const counterStyleName = map(customIdent(), (name) => PREDEFINED.test(name) ? name.toLowerCase() : name);

export const counterStyle: Reader<CounterStyle> = oneOf(
  counterStyleName,
  map(
    call(
      "symbols",
      sequence(optional(keyword("cyclic", "numeric", "alphabetic", "symbolic", "fixed")), repeated(string)),
    ),
    ([system, symbols]) =>
      symbols.length < 2 && (system === "numeric" || system === "alphabetic")
        ? undefined
        : { system: system ?? "symbolic", symbols },
  ),
);

const target = oneOf(string, url);
const styleArgument = map(optional(after(",", counterStyle)), (style) => style ?? "decimal");
const oneCounter = map(
  sequence(counterName, styleArgument),
  ([name, style]) => ({ kind: "counter" as const, name, style }),
);
const nestedCounters = map(
  sequence(counterName, after(",", string), styleArgument),
  ([name, separator, style]) => ({ kind: "counter" as const, name, separator, style }),
);

function atTarget(counter: typeof oneCounter): Reader<ContentPart> {
  return map(sequence(target, after(",", counter)), ([target, part]) => ({ ...part, target }));
}

function running(kind: "string" | "element"): Reader<ContentPart> {
  const occurrence = optional(after(",", keyword("first", "start", "last", "first-except")));
  return map(
    call(kind, sequence(customIdent(), occurrence)),
    ([name, which]) => ({ kind, name, which: which ?? "first" }),
  );
}

const part: Reader<ContentPart> = oneOf(
  map(string, (text): ContentPart => ({ kind: "text", text })),
  call("counter", oneCounter),
  call("counters", nestedCounters),
  call("target-counter", atTarget(oneCounter)),
  call("target-counters", atTarget(nestedCounters)),
  map(
    call("target-text", sequence(target, optional(after(",", keyword("content", "before", "after", "first-letter"))))),
    ([target, part]): ContentPart => ({ kind: "target-text", target, part: part ?? "content" }),
  ),
  map(
    oneOf(
      call("content", optional(keyword("text", "before", "after", "first-letter", "marker"))),
      named({ contents: null }),
    ),
    (part): ContentPart => ({ kind: "own-text", part: part ?? "text" }),
  ),
  running("string"),
  running("element"),
  map(
    call("leader", oneOf(string, named({ dotted: ".", solid: "_", space: " " }))),
    (text): ContentPart => ({ kind: "leader", text }),
  ),
  named<ContentPart>({
    "open-quote": { kind: "quote", opens: true, shown: true },
    "close-quote": { kind: "quote", opens: false, shown: true },
    "no-open-quote": { kind: "quote", opens: true, shown: false },
    "no-close-quote": { kind: "quote", opens: false, shown: false },
  }),
  map(image, (image): ContentPart => ({ kind: "image", image })),
);

export const contentList: Reader<ContentPart[]> = repeated(part);
