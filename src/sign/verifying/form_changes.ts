import { quote } from "../../base/failure.ts";
import {
  type Field,
  get,
  getText,
  isSigned,
  listFields,
  ownerOf,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  type Restrictions,
} from "../../pdf/mod.ts";
import { hasArea, isTimestamp } from "../signature_fields.ts";
import { type ChangedField, changedField, describeChange } from "./changed_field.ts";
import { Comparison } from "./comparison.ts";

export interface FormChanges {
  allowed: string[];
  forbidden: string[];
  values: ChangedField[];
  /** Dictionaries of the signed revision, with the keys that filling in may change. */
  free: Map<PDFDict, string[]>;
  /** Fields of the signed revision that may gain signature fields beneath them. */
  parents: Set<PDFDict>;
  /** The dictionaries of new signature fields. */
  added: Set<PDFDict>;
}

const LOOK = ["AP", "AS", "DA", "RV", "I"];
const FILLING = [...LOOK, "V", "M", "Ff"];
const SIGNING = [...FILLING, "F", "MK", "DR"];
const READ_ONLY = 1;
const PUSH_BUTTON = 1 << 16;

/** Sorts the changes to form fields by whether a signature with `restrictions` allows them. */
export function compareForms(
  signed: PdfFile,
  current: PdfFile,
  restrictions: Restrictions,
  certifier?: Restrictions,
): FormChanges {
  const changes: FormChanges = {
    allowed: [],
    forbidden: [],
    values: [],
    free: new Map(),
    parents: new Set(),
    added: new Set(),
  };
  const earlier = listFields(signed);
  const unmatched = Map.groupBy(earlier.toReversed(), ({ name }) => name);
  const groups = new Set(earlier.flatMap(({ lineage }) => lineage.map((_, level) => nameAt(lineage, level))));
  for (const { lineage } of earlier) for (const parent of lineage.slice(1)) changes.parents.add(parent);
  // Kept apart, so that an allowed change cannot hide one to a locked field that shares its objects.
  const [ofLocked, ofOpen] = [new Comparison(signed, current), new Comparison(signed, current)];

  function compare(before: Field, field: Field): string | undefined {
    if (!mayBeFilled(before, field)) return undefined;
    for (const { dict } of [before, ...before.widgets]) {
      changes.free.set(dict, before.type === "Sig" ? SIGNING : FILLING);
    }
    const holder = ownerOf(before.lineage, "V");
    if (holder && !changes.free.has(holder)) changes.free.set(holder, ["V"]);
    if (isSigned(field)) return describeSignature(field);

    const comparison = restrictions.locks(field.name) ? ofLocked : ofOpen;
    const same = (first?: PDFObject, second?: PDFObject): boolean => !comparison.findDifference(first, second);
    if (!same(before.value, field.value)) {
      changes.values.push(changedField(before, field));
      return describeChange(changes.values.at(-1)!);
    }
    const [oldLook, newLook] = [before, field].map(lookOf);
    return oldLook.every((part, index) => same(part, newLook[index]))
      ? undefined
      : `field ${quote(field.name)} was redrawn`;
  }

  function admit(field: Field): string | undefined {
    if (field.type !== "Sig") return undefined;
    const fresh = field.lineage.filter((_, level) => level === 0 || !groups.has(nameAt(field.lineage, level)));
    for (const dict of [...fresh, ...field.widgets.map((widget) => widget.dict)]) changes.added.add(dict);
    return describeSignature(field);
  }

  for (const field of listFields(current)) {
    const before = unmatched.get(field.name)?.pop();
    const change = before ? compare(before, field) : admit(field);
    if (!before && !change) changes.forbidden.push(`field ${quote(field.name)} was added`);
    if (!change) continue;
    const problem = objection(field, before === undefined, restrictions);
    const foreseen = certifier && !objection(field, before === undefined, certifier);
    if (problem) changes.forbidden.push(`${change}, ${problem}`);
    else changes.allowed.push(foreseen ? `${change}, which the certifier allowed` : change);
  }
  return changes;
}

function lookOf(field: Field): (PDFObject | undefined)[] {
  return [field, ...field.widgets].flatMap(({ dict }) => LOOK.map((key) => get(dict, key)));
}

function nameAt(lineage: PDFDict[], level: number): string {
  return lineage.slice(level).flatMap((dict) => getText(dict, "T") ?? []).reverse().join(".");
}

/** A signature once made and a push button have nothing to fill in, and no field may turn into another kind. */
function mayBeFilled(before: Field, after: Field): boolean {
  if ((before.flags | READ_ONLY) !== (after.flags | READ_ONLY)) return false;
  if (before.type === "Sig") return !isSigned(before) && isSigned(after);
  return before.type !== "Btn" || (before.flags & PUSH_BUTTON) === 0;
}

function isVisible({ widgets }: Field): boolean {
  return widgets.some(({ dict }) => hasArea(dict));
}

function describeSignature(field: Field): string {
  const what = isTimestamp(field) ? "a timestamp" : isSigned(field) ? "a signature" : "an empty signature field";
  return `${what} was added as ${quote(field.name)}${isVisible(field) ? ", visibly" : ""}`;
}

function objection(field: Field, isNew: boolean, restrictions: Restrictions): string | undefined {
  if (restrictions.forbidsChanges && !isTimestamp(field)) return "though this signature forbids any change";
  // A widget can draw anything over the page, so a signer must answer for it.
  if (field.type === "Sig" && isVisible(field) && (!isSigned(field) || isTimestamp(field))) {
    return "with a picture that no signer answers for";
  }
  if (!isNew) return restrictions.locks(field.name) ? "though this signature locks it" : undefined;
  if ([field, ...field.widgets].some(({ dict }) => get(dict, "A") ?? get(dict, "AA"))) return "with an action attached";
  return isVisible(field) && restrictions.certifies ? "though the document is certified" : undefined;
}
