// Every CSV value is text, and so is YAML's 10.50, which must print as typed. Wherever Liquid compares values, text
// that spells a number counts as one. Two texts are still equal only if spelt alike: the id 007 is not the id 7.
import { CaseTag, type Context, defaultOperators, type Liquid, type Operators, toValue } from "liquidjs";
import { unshield } from "../model/shield.ts";
import { isNumber, numberIn, orderedNumberIn } from "./amounts.ts";
import { isoDate } from "./dates.ts";
import { builtIn, listOf, valuesOf } from "./liquid_filters.ts";
import { LocalValue } from "./local_values.ts";

const ORDERS: Record<string, (order: number) => boolean> = {
  "<": (order) => order < 0,
  ">": (order) => order > 0,
  "<=": (order) => order <= 0,
  ">=": (order) => order >= 0,
};
const MATCHING_FILTERS = ["where", "reject", "find", "find_index", "has"];

/** A spreadsheet saves true as TRUE. */
function isTruth(value: unknown): boolean {
  return typeof value === "boolean" || typeof value === "string" && /^(true|false)$/i.test(value);
}

function areEqual(left: unknown, right: unknown): boolean {
  const [first, second] = [toValue(left), toValue(right)];
  if (isTruth(first) && isTruth(second)) return String(first).toLowerCase() === String(second).toLowerCase();
  if (typeof first === "string" && typeof second === "string") return unshield(first) === unshield(second);
  const [a, b] = [numberIn(left), numberIn(right)];
  return a !== undefined && b !== undefined && a.eq(b);
}

/** Liquid leaves a comparison to an object that has these methods. Only `equals` is asked of this one. */
function comparable(value: unknown): unknown {
  if (!isNumber(value) && typeof toValue(value) !== "string") return value;
  const never = (): boolean => false;
  // Against `empty`, `blank` or `nil`, those decide.
  const equals = (other: unknown): unknown =>
    typeof other === "object" && other && "equals" in other
      ? (other.equals as (value: unknown) => unknown)(toValue(value))
      : areEqual(value, other);
  return { equals, gt: never, geq: never, lt: never, leq: never };
}

/** A date that was read in a locale is ordered by its ISO spelling. */
function plainOf(value: unknown): unknown {
  return value instanceof LocalValue ? value.plainSpelling : value;
}

function localDayIn(value: unknown): ReturnType<typeof numberIn> {
  return value instanceof LocalValue && /^\d{4}-\d/.test(value.plainSpelling)
    ? numberIn(Date.parse(isoDate(value.plainSpelling)))
    : undefined;
}

export function comparingOperators(): Operators {
  const operators = { ...defaultOperators };
  const standard = defaultOperators as Record<string, (left: unknown, right: unknown) => boolean>;
  for (const name of ["==", "!="]) {
    operators[name] = (left: unknown, right: unknown) => standard[name](comparable(left), right);
  }
  operators.contains = (list: unknown, item: unknown) =>
    standard.contains(list, Array.isArray(toValue(list)) ? comparable(item) : item);
  for (const [name, holds] of Object.entries(ORDERS)) {
    operators[name] = (left: unknown, right: unknown): boolean => {
      const [a, b] = [orderedNumberIn(left), orderedNumberIn(right)];
      return a && b ? holds(a.cmp(b)) : standard[name](a?.toNumber() ?? plainOf(left), b?.toNumber() ?? plainOf(right));
    };
  }
  return operators;
}

export function registerComparing(liquid: Liquid): void {
  for (const name of MATCHING_FILTERS) {
    liquid.registerFilter(name, function (list, property, expected): unknown {
      return builtIn(name).call(this, list, property, comparable(expected));
    });
  }
  for (const name of ["sort", "sort_natural"]) {
    liquid.registerFilter(name, function* (list, property): Generator<unknown, unknown[], unknown[]> {
      const items = listOf(list);
      const keys = (yield valuesOf(this, items, property)).map((value) => orderedNumberIn(value) ?? localDayIn(value));
      const numbered = items.flatMap((item, at) => keys[at] ? { item, key: keys[at] } : []);
      const rest = yield builtIn(name).call(this, items.filter((_, at) => !keys[at]), property);
      // Empty text, then the numbers, then the rest in Liquid's own order.
      const empty = (yield valuesOf(this, rest, property)).lastIndexOf("") + 1;
      const sorted = numbered.sort((a, b) => a.key.cmp(b.key)).map(({ item }) => item);
      return [...rest.slice(0, empty), ...sorted, ...rest.slice(empty)];
    });
  }
  liquid.registerFilter("uniq", function (list): unknown[] {
    return groupsOf(builtIn("uniq").call(this, list), (item) => item).map(([first]) => first);
  });
  liquid.registerFilter("group_by", function* (list, property): Generator<unknown, unknown[], Group[]> {
    const groups = yield builtIn("group_by").call(this, list, property);
    return groupsOf(groups, ({ name }) => name).map((alike) => {
      if (alike.length === 1) return alike[0];
      const members = new Set(alike.flatMap(({ items }) => items));
      return { name: alike[0].name, items: listOf(list).filter((item) => members.has(item)) };
    });
  });
  liquid.registerTag(
    "case",
    class extends CaseTag {
      constructor(...args: ConstructorParameters<typeof CaseTag>) {
        super(...args);
        const subject = this.value.value.bind(this.value);
        this.value.value = function* (context: Context, lenient?: boolean): Generator<unknown, unknown, unknown> {
          return comparable(yield subject(context, lenient));
        };
      }
    },
  );
}

interface Group {
  name: unknown;
  items: unknown[];
}

/** Text joins the number that it spells, where the list has that number too. */
function groupsOf<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  const digitsOf = (item: T): string | undefined => numberIn(keyOf(item))?.toString();
  const numbers = new Map(items.filter((item) => isNumber(keyOf(item))).map((item) => [digitsOf(item), item]));
  return [...Map.groupBy(items, (item) => toValue(keyOf(numbers.get(digitsOf(item)) ?? item))).values()];
}
