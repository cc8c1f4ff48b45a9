// Style rules, filed by what their subjects must have, so that an element meets only the few that could match it.
import { attribute, type Element, forEachElement, parentOf } from "../../model/element.ts";
import type { Block } from "../precedence.ts";
import type { Selector } from "../selectors/parse_selectors.ts";
import { classesIn, keyIn, sketchesOf } from "../selectors/sketch.ts";

export interface StyleRule extends Block {
  /** Empty where they are malformed. */
  selectors: Selector[];
  /** Where the rule cannot be applied: warns of that. */
  complain: (() => void) | undefined;
}

export interface RuleIndex {
  /** `written` is the text of its selectors, where they stand alone. `parse` is called only if they could match. */
  add(written: string | undefined, parse: () => StyleRule): void;
  /** Ascending by layer, then specificity, then order. */
  matching(element: Element, pseudoElement?: string): StyleRule[];
  /** Turns to another document. */
  meet(root: Element): void;
  /** Lets go of the present one. */
  leave(): void;
  /** Roughly what it has come to hold about elements. */
  bytes(): number;
}

interface Entry {
  order: number;
  sketches: string[] | undefined;
  /** The classes in each sketch. */
  needs?: string[][];
  parse(): StyleRule;
  rule?: StyleRule;
}

interface Candidate {
  order: number;
  rule: StyleRule;
  selector: Selector;
}

/** By pseudo-element; the element's own are under the empty text. */
type Candidates = Map<string, (element: Element) => Candidate[]>;

const NO_RULES: StyleRule[] = [];
/** So few are tested sooner than an element's ancestors are searched for clues. */
const FEW_CLUES = 40;
const CANDIDATES_BYTES = 2000;

export function newRuleIndex(root: Element): RuleIndex {
  const filed = new Map<string, Entry[]>();
  const bySignature = new Map<string, Candidates>();
  const [classLists, classes] = [new Set<string>(), new Set<string>()];
  let count = 0;
  let bytes = 0;
  let lastElement: Element | undefined;
  let lastCandidates: Candidates;

  /** An element that was made later may bring a class for which rules have been passed over. */
  function noteClasses(element: Element): void {
    const list = attribute(element, "class");
    if (list === undefined || classLists.has(list)) return;
    classLists.add(list);
    bytes += 2 * list.length;
    const before = classes.size;
    for (const name of list.toLowerCase().split(/\s+/)) classes.add(name);
    if (classes.size > before) bySignature.clear();
  }

  function candidatesFor(element: Element): Candidates {
    if (element === lastElement) return lastCandidates;
    let signature = element.tagName;
    for (const { name, value } of element.attrs) {
      const counts = name === "class" || (name === "id" && filed.has(`#${value.toLowerCase()}`));
      signature += counts ? `\0${name}\0${value}\0` : `\0${name}`;
    }
    let candidates = bySignature.get(signature);
    if (!candidates) {
      noteClasses(element);
      bytes += CANDIDATES_BYTES + signature.length;
      bySignature.set(signature, candidates = gather(keysOf(element)));
    }
    lastElement = element;
    return lastCandidates = candidates;
  }

  function gather(keys: Set<string>): Candidates {
    const candidates: Candidate[] = [];
    const entries = new Set<Entry>();
    for (const key of keys) filed.get(key)?.forEach((entry) => entries.add(entry));
    for (const entry of entries) {
      entry.needs ??= entry.sketches?.map(classesIn);
      const possible = entry.needs?.map((names) => names.every((name) => classes.has(name)));
      if (possible && !possible.includes(true)) continue;
      const rule = entry.rule ??= entry.parse();
      for (const [at, selector] of rule.selectors.entries()) {
        // Elements may differ in their ids and still share these candidates.
        const fits = keys.has(selector.key) || selector.key[0] === "#";
        if (fits && possible?.[at] !== false) candidates.push({ order: entry.order, rule, selector });
      }
    }
    candidates.sort((a, b) =>
      a.rule.layer.rank - b.rule.layer.rank || a.selector.specificity - b.selector.specificity || a.order - b.order
    );
    const groups = Map.groupBy(candidates, ({ selector }) => selector.pseudoElement ?? "");
    return new Map(groups.entries().map(([pseudoElement, own]) => [pseudoElement, shortlist(own)]));
  }

  const meet: RuleIndex["meet"] = (document) => forEachElement(document, noteClasses);
  meet(root);
  return {
    meet,
    leave: () => lastElement = undefined,
    bytes: () => bytes,
    add(written, parse): void {
      const sketches = written === undefined ? undefined : sketchesOf(written);
      const entry: Entry = { order: count++, sketches, parse, rule: sketches ? undefined : parse() };
      for (const key of sketches?.map(keyIn) ?? entry.rule!.selectors.map(({ key }) => key)) {
        if (!filed.get(key)?.push(entry)) filed.set(key, [entry]);
      }
    },
    matching(element, pseudoElement = ""): StyleRule[] {
      const candidates = candidatesFor(element).get(pseudoElement);
      if (!candidates) return NO_RULES;
      const rules: StyleRule[] = [];
      for (const { rule, selector } of candidates(element)) {
        if (!selector.test(element)) continue;
        if (rule.complain) rule.complain();
        else rules.push(rule);
      }
      return rules;
    },
  };
}

/** Of many rules for one kind of element, as `.a p`, `.b p` and so on are, those whose clue is there. The order stays. */
function shortlist(candidates: Candidate[]): (element: Element) => Candidate[] {
  if (candidates.length <= FEW_CLUES) return () => candidates;
  const byClue = Map.groupBy(candidates.keys(), (at) => candidates[at].selector.clue || "*");
  if (byClue.size <= FEW_CLUES) return () => candidates;
  return (element) => {
    const clues = new Set<string>();
    for (let around: Element | undefined = element; around; around = parentOf(around)) {
      for (const key of keysOf(around)) clues.add(key);
      for (const { name, value } of around.attrs) clues.add(`[${name}=${value}`.toLowerCase());
    }
    return [...clues].flatMap((clue) => byClue.get(clue) ?? []).sort((a, b) => a - b).map((at) => candidates[at]);
  };
}

function keysOf({ tagName, attrs }: Element): Set<string> {
  const keys = ["*", tagName];
  for (const { name, value } of attrs) {
    keys.push(`[${name}`);
    if (name === "id") keys.push(`#${value}`);
    if (name === "class") { for (const each of value.split(/[ \t\n\f\r]+/)) keys.push(`.${each}`); }
  }
  return new Set(keys.map((key) => key.toLowerCase()));
}
