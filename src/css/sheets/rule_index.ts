// Style rules, filed by what their subjects must have, so that an element meets only the few that could match it.
import type { Element } from "../../model/element.ts";
import type { Block } from "../precedence.ts";
import type { Selector } from "../selectors/parse_selectors.ts";

export interface StyleRule extends Block {
  /** Its place among all the rules. */
  order: number;
  /** Empty where they are malformed. */
  selectors(): Selector[];
  /** Where the rule cannot be applied: warns of that. */
  complaint(): (() => void) | undefined;
}

export interface RuleIndex {
  /** `written` is the text of its selectors, where they stand alone. */
  add(rule: Omit<StyleRule, "order">, written: string | undefined): void;
  /** Ascending by layer, then specificity, then order. */
  matching(element: Element, pseudoElement?: string): StyleRule[];
}

interface Candidate {
  rule: StyleRule;
  selector: Selector;
}

/** By pseudo-element; the element's own are under the empty text. */
type Candidates = Map<string, Candidate[]>;

const PLAIN_SELECTORS = /^(?:[\w\s.#>+~,:*-]|\\[:./])*$/;
const NO_RULES: StyleRule[] = [];

/** The keys of plain selectors are plain to see, which saves parsing those that no element has. */
function keysIn(written: string): string[] {
  return written.split(",").map((selector) => {
    const [, tag, name] = selector.trim().split(/[\s>+~]/).at(-1)!.match(/^(?:([\w-]+)|\*)?([.#](?:[\w-]|\\.)+)?/)!;
    return (name?.replaceAll("\\", "") ?? tag ?? "*").toLowerCase();
  });
}

export function newRuleIndex(): RuleIndex {
  const filed = new Map<string, StyleRule[]>();
  const bySignature = new Map<string, Candidates>();
  let count = 0;
  let last: { element: Element; candidates: Candidates } | undefined;

  function candidatesFor(element: Element): Candidates {
    if (last?.element === element) return last.candidates;
    let signature = element.tagName;
    for (const { name, value } of element.attrs) {
      if (name === "class") signature += ` .${value.replace(/\s+/g, " .")}`;
      else if (name === "id" && filed.has(`#${value.toLowerCase()}`)) signature += ` #${value}`;
      signature += ` [${name}`;
    }
    let candidates = bySignature.get(signature);
    if (!candidates) {
      bySignature.set(signature, candidates = gather(new Set(`* ${signature}`.toLowerCase().split(" "))));
    }
    last = { element, candidates };
    return candidates;
  }

  function gather(keys: Set<string>): Candidates {
    const rules = new Set([...keys].flatMap((key) => filed.get(key) ?? []));
    const candidates = [...rules]
      .flatMap((rule) => rule.selectors().filter(({ key }) => keys.has(key)).map((selector) => ({ rule, selector })))
      .sort((a, b) =>
        a.rule.layer.rank - b.rule.layer.rank || a.selector.specificity - b.selector.specificity ||
        a.rule.order - b.rule.order
      );
    return Map.groupBy(candidates, ({ selector }) => selector.pseudoElement ?? "");
  }

  return {
    add(unordered, written): void {
      const rule = { ...unordered, order: count++ };
      const isPlain = written !== undefined && PLAIN_SELECTORS.test(written);
      for (const key of new Set(isPlain ? keysIn(written) : rule.selectors().map(({ key }) => key))) {
        if (!filed.get(key)?.push(rule)) filed.set(key, [rule]);
      }
    },
    matching(element, pseudoElement = ""): StyleRule[] {
      const candidates = candidatesFor(element).get(pseudoElement);
      if (!candidates) return NO_RULES;
      const rules: StyleRule[] = [];
      for (const { rule, selector } of candidates) {
        if (!selector.test(element)) continue;
        const complain = rule.complaint();
        if (complain) complain();
        else rules.push(rule);
      }
      return rules;
    },
  };
}
