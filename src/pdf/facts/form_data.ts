import { decodeStream } from "../decode_stream.ts";
import {
  get,
  getDict,
  getList,
  getNumber,
  getNumbers,
  getRectangle,
  getText,
  type Rectangle,
  textOf,
} from "../entries.ts";
import { type Field, isSigned, listFields, ownerOf } from "../fields.ts";
import { PDFArray, type PDFObject, PDFRawStream } from "../objects.ts";
import type { Page } from "../pages.ts";
import type { PdfFile } from "../pdf_file.ts";
import { decodeText, nameText } from "../text_strings.ts";

export interface FormField {
  name: string;
  type: "text" | "checkbox" | "radio" | "choice" | "button" | "signature";
  value: string | string[];
  /** Of a choice whose /V is not what viewers show as selected. */
  stored_value?: string | string[];
  /** The values that it takes, and what a viewer shows for them where that differs. */
  options?: string[];
  option_labels?: string[];
  label?: string;
  /** From 1; none for a field that is not shown. */
  page?: number;
  /** Where it is shown. */
  widgets?: { page: number; rectangle: Rectangle }[];
  max_length?: number;
  read_only?: true;
  required?: true;
  multiple?: true;
  signed?: boolean;
}

// ISO 32000-2, tables 227, 229 and 233.
const [READ_ONLY, REQUIRED, RADIO, PUSH_BUTTON, MULTI_SELECT] = [1, 2, 1 << 15, 1 << 16, 1 << 21];
const OFF = "Off";

type Content = Pick<FormField, "type" | "value"> & Partial<FormField>;

function valueText(value: PDFObject | undefined): string {
  return (value instanceof PDFRawStream ? decodeText(decodeStream(value)) : textOf(value) ?? "").replace(
    /\r\n?/g,
    "\n",
  );
}

function describeToggle({ flags, value, widgets, lineage }: Field): Content {
  // With /Opt, a state's name only stands for the export value at its widget's place (12.7.5.2.3).
  const exported = getList(ownerOf(lineage, "Opt"), "Opt").map(textOf);
  const states = new Map(
    widgets.flatMap(({ dict }, i) =>
      (getDict(getDict(dict, "AP"), "N")?.keys() ?? []).map(nameText).filter((state) => state !== OFF)
        .map((state) => [state, exported[i] || state])
    ),
  );
  const state = textOf(value) ||
    widgets.map(({ dict }) => getText(dict, "AS")).find((shown) => shown && shown !== OFF) || OFF;
  return {
    type: flags & RADIO ? "radio" : "checkbox",
    value: states.get(state) ?? state,
    options: [...new Set(states.values())],
  };
}

function describeChoice({ flags, lineage }: Field): Content {
  const choices = getList(ownerOf(lineage, "Opt"), "Opt")
    .map((option) =>
      (option instanceof PDFArray ? [option.lookup(0), option.lookup(1)] : [option, option]).map(valueText)
    );
  const stored = getList(ownerOf(lineage, "V"), "V").map(valueText).filter(Boolean);
  // ISO 32000-2, table 234, puts /V before /I, but Acrobat, pdf.js and Poppler all show what /I selects.
  const indexed = (getNumbers(ownerOf(lineage, "I"), "I") ?? []).flatMap((index) => choices[index]?.[0] ?? []);
  const differs = indexed.length > 0 && indexed.toSorted().join("\0") !== stored.toSorted().join("\0");
  const chosen = differs ? indexed : stored;
  const multiple = flags & MULTI_SELECT ? true : undefined;
  return {
    type: "choice",
    value: multiple ? chosen : chosen[0] ?? "",
    stored_value: differs && stored.length > 0 ? (multiple ? stored : stored[0]) : undefined,
    options: choices.map(([value]) => value),
    option_labels: choices.some(([value, label]) => value !== label) ? choices.map(([, label]) => label) : undefined,
    multiple,
  };
}

function describe(field: Field): Content {
  if (field.type === "Sig") return { type: "signature", value: "", signed: isSigned(field) };
  if (field.type === "Ch") return describeChoice(field);
  if (field.type === "Btn") return field.flags & PUSH_BUTTON ? { type: "button", value: "" } : describeToggle(field);
  return {
    type: "text",
    value: valueText(field.value),
    max_length: getNumber(ownerOf(field.lineage, "MaxLen"), "MaxLen"),
  };
}

export function fieldValue(field: Field): FormField["value"] {
  return describe(field).value;
}

export function readFormFields(file: PdfFile, pages: readonly Page[]): FormField[] {
  const fields = listFields(file).filter((field) => field.name && field.type);
  const pageOf = new Map(
    (fields.length > 0 ? pages : []).flatMap(({ dict }, index) =>
      getList(dict, "Annots").map((annotation) => [annotation, index + 1])
    ),
  );
  return fields.map((field) => {
    const widgets = field.widgets.flatMap(({ dict }) => {
      const rectangle = getRectangle(dict, "Rect") ?? [0, 0, 0, 0], page = pageOf.get(dict);
      return page && rectangle[2] > rectangle[0] && rectangle[3] > rectangle[1] ? { page, rectangle } : [];
    });
    return {
      name: field.name,
      ...describe(field),
      label: getText(ownerOf([...field.lineage, ...field.widgets.map(({ dict }) => dict)], "TU"), "TU")?.trim() ||
        undefined,
      page: widgets[0]?.page,
      widgets,
      read_only: field.flags & READ_ONLY ? true : undefined,
      required: field.flags & REQUIRED ? true : undefined,
    };
  });
}

export function hasXfa(file: PdfFile): boolean {
  return !!get(getDict(file.catalog, "AcroForm"), "XFA");
}
