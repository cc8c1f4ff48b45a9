import { childElements, type Element, parentOf } from "../../model/element.ts";
import { rankOf, siblingOf, type Test } from "./siblings.ts";

export type Combinator = " " | ">" | "+" | "~";

/** A compound selector and the combinator before it. */
export interface Step {
  combinator: Combinator;
  test: Test;
}

/** `hopeless`: no element higher in the tree can match either, which keeps a chain of descendants from backtracking. */
type Outcome = "match" | "miss" | "hopeless";
type Matcher = (element: Element) => Outcome;

export function complexTest([first, ...steps]: Step[]): Test {
  if (!steps.length) return first.test;
  let matcher: Matcher = (element) => first.test(element) ? "match" : "miss";
  for (const { combinator, test } of steps) {
    const rest = across(combinator, matcher);
    matcher = (element) => test(element) ? rest(element) : "miss";
  }
  return (element) => matcher(element) === "match";
}

function across(combinator: Combinator, left: Matcher): Matcher {
  switch (combinator) {
    case ">":
      return (element) => {
        const parent = parentOf(element);
        return parent ? left(parent) : "hopeless";
      };
    case " ":
      return (element) => {
        for (let above = parentOf(element); above; above = parentOf(above)) {
          const outcome = left(above);
          if (outcome !== "miss") return outcome;
        }
        return "hopeless";
      };
    case "+":
      return (element) => {
        const previous = siblingOf(element, -1);
        return previous ? left(previous) : "miss";
      };
    case "~": {
      const firstMatch = remembered((parent) => childElements(parent).findIndex((child) => left(child) === "match"));
      return (element) => {
        const parent = parentOf(element);
        const first = parent ? firstMatch(parent) : -1;
        return first >= 0 && first < rankOf(element).index ? "match" : "miss";
      };
    }
  }
}

/** The argument of `:has()`, matched forwards from its anchor. */
export function relativeTest(steps: Step[]): Test {
  return steps.reduceRight<Test>((rest, { combinator, test }) => {
    const passes: Test = (element) => test(element) && rest(element);
    const lastMatch = remembered((parent) => childElements(parent).findLastIndex(passes));
    const holds: Test = remembered((anchor) => {
      if (combinator === ">") return lastMatch(anchor) >= 0;
      if (combinator === " ") return childElements(anchor).some((child) => passes(child) || holds(child));
      const next = siblingOf(anchor, 1);
      if (!next) return false;
      return combinator === "+" ? passes(next) : lastMatch(parentOf(anchor)!) > rankOf(anchor).index;
    });
    return holds;
  }, () => true);
}

export function remembered<T>(work: (element: Element) => T): (element: Element) => T {
  const results = new WeakMap<Element, T>();
  return (element) => {
    let result = results.get(element);
    if (result === undefined) results.set(element, result = work(element));
    return result;
  };
}
