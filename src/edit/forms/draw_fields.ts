import { Failure, quote } from "../../base/failure.ts";
import { missingGlyphs } from "../../model/conformance.ts";
import {
  type Field,
  get,
  getDict,
  getNumber,
  getText,
  type ObjectSink,
  ownerOf,
  type PDFDict,
  type PdfFile,
  PDFRawStream,
  put,
} from "../../pdf/mod.ts";
import { drawTextBoxes, type TextBox } from "../../write/text_boxes.ts";
import { operation } from "../content/operation.ts";
import { writeContent } from "../content/write_content.ts";
import type { Job } from "../job.ts";
import { hasFlag } from "./field_flags.ts";
import { optionsOf } from "./options.ts";
import { onStateOf } from "./set_button.ts";
import { currentTexts, maxLengthOf } from "./set_value.ts";
import { addAppearance, backdrop, mark } from "./widget_art.ts";
import { type Frame, frameOf, textLookOf } from "./widget_style.ts";

/** A piece of a widget's text: all of it, or one row of a list. */
interface Row {
  box: TextBox;
  bottom: number;
  /** False for text that is not the value: another option, or a caption. */
  selected?: boolean;
}

interface Plan {
  field: Field;
  widget: PDFDict;
  frame: Frame;
  rows: Row[];
}

export interface Drawing {
  /** Whether the values will go, and only what is drawn remain. */
  isFinal: boolean;
  fontPaths: string[];
}

const PADDING = 2;
const LIST_SIZE = 10;
const LIST_PITCH = 1.2;
const SELECTION = operation("rg", 0.6, 0.757, 0.855);

function listRows(field: Field, frame: Frame, box: TextBox): Row[] {
  const [options, values] = [optionsOf(field), currentTexts(field)];
  const inner = frame.height - 2 * frame.border;
  const size = Math.max(1, Math.min(box.size || LIST_SIZE, inner / LIST_PITCH));
  const height = size * LIST_PITCH;
  const count = Math.max(1, Math.floor(inner / height + 0.01));
  const chosen = options.findIndex(({ value }) => values.includes(value));
  const stated = Math.max(0, getNumber(ownerOf(field.lineage, "TI"), "TI") ?? 0);
  const top = chosen < 0 || (chosen >= stated && chosen < stated + count)
    ? stated
    : Math.max(0, Math.min(chosen, options.length - count));
  return options.slice(top, top + count).map(({ value, label }, row) => ({
    box: { ...box, text: label, size, height },
    bottom: frame.height - frame.border - (row + 1) * height,
    selected: values.includes(value),
  }));
}

function rowsOf(field: Field, widget: PDFDict, frame: Frame, form: PDFDict): Row[] {
  const [value = ""] = currentTexts(field);
  const box: TextBox = {
    ...textLookOf(field, widget, form),
    text: value,
    width: frame.width,
    height: frame.height,
    padding: Math.max(PADDING, frame.border + 1),
  };
  if (field.type === "Btn") {
    return [{
      box: { ...box, text: getText(getDict(widget, "MK"), "CA") ?? "", align: "center", padding: 0 },
      bottom: 0,
      selected: false,
    }];
  }
  if (field.type === "Ch" && !hasFlag(field, "combo")) return listRows(field, frame, box);
  if (field.type === "Ch") box.text = optionsOf(field).find((option) => option.value === value)?.label ?? value;
  else if (hasFlag(field, "password")) box.text = "*".repeat([...value].length);
  else if (hasFlag(field, "multiline")) box.multiline = true;
  else if (hasFlag(field, "comb")) box.comb = maxLengthOf(field);
  return box.text ? [{ box, bottom: 0 }] : [];
}

/** Takes the fonts of a trial drawing. */
const NOWHERE: ObjectSink = { reserve: () => 1, object() {}, stream() {} };

/** Below this height even the smallest size that is chosen to fit would overflow. */
const SLIVER = 5;

function shrunk(box: TextBox): TextBox {
  return { ...box, size: box.height < SLIVER ? box.height : 0 };
}

function reportOverflow(job: Job, field: Field, isFinal: boolean): void {
  const problem = `the value of field ${quote(field.name)} is too long to show in its box`;
  if (isFinal || hasFlag(field, "noScroll")) throw new Failure(problem, "shorten it");
  job.warn(`${problem}; it is stored whole, but cut off on the page`);
}

/**
 * Draws text fields, choices and push buttons in our own fonts, since a form's are often subsets, or lack the script. Text that is
 * too large for its box shrinks.
 */
export async function drawTextFields(
  job: Job,
  file: PdfFile,
  fields: readonly Field[],
  { isFinal, fontPaths }: Drawing,
): Promise<void> {
  const form = getDict(file.catalog, "AcroForm")!;
  const plans = fields.flatMap((field) =>
    field.widgets.flatMap(({ dict: widget }): Plan[] => {
      const frame = frameOf(widget);
      if (!frame) put(widget, "AP", undefined);
      return frame ? [{ field, widget, frame, rows: rowsOf(field, widget, frame, form) }] : [];
    })
  );
  const boxes = plans.flatMap(({ rows }) => rows.map(({ box }) => box));
  const trial = await drawTextBoxes(NOWHERE, boxes, fontPaths);
  const drawn = await drawTextBoxes(
    file,
    boxes.map((box, index) => trial[index].overflows ? shrunk(box) : box),
    fontPaths,
  );

  let next = 0;
  for (const { field, widget, frame, rows } of plans) {
    const { width, height, border } = frame;
    const fonts = file.makeDict();
    const pieces = rows.map(({ box, bottom, selected }) => {
      const { content, resources, overflows } = drawn[next++];
      for (const [name, font] of getDict(file.parse(resources), "Font")?.entries() ?? []) fonts.set(name, font);
      if (overflows && selected !== false) reportOverflow(job, field, isFinal);
      const highlight = selected
        ? [SELECTION, operation("re", 0, 0, width, box.height), operation("f"), operation("g", 0)]
        : [];
      return `q\n${writeContent([operation("cm", 1, 0, 0, 1, 0, bottom), ...highlight])}\n${content}\nQ\n`;
    });
    const clip = writeContent([operation("re", border, border, width - 2 * border, height - 2 * border)]);
    const cells = field.type === "Tx" && hasFlag(field, "comb") ? maxLengthOf(field) : 1;
    const content = `${backdrop(widget, frame, { cells })}/Tx BMC\nq\n${clip} W n\n${pieces.join("")}Q\nEMC`;
    put(widget, "AP", { N: addAppearance(file, frame, content, { Font: fonts }) });
  }
  const missing = missingGlyphs([], new Set(drawn.flatMap((box) => box.missing)));
  if (missing) job.warn(missing);
}

/** Gives a check box or a radio button its two looks, where the form leaves them to the viewer. */
export function drawButton(file: PdfFile, field: Field): void {
  const round = hasFlag(field, "radio");
  field.widgets.forEach(({ dict: widget }, index) => {
    const frame = frameOf(widget);
    const state = onStateOf(field, index);
    if (!frame || getDict(getDict(widget, "AP"), "N")?.lookup(state) instanceof PDFRawStream) return;
    const empty = backdrop(widget, frame, { round });
    const looks = file.makeDict({ Off: addAppearance(file, frame, empty) });
    looks.set(state, addAppearance(file, frame, empty + mark(frame, round)));
    put(widget, "AP", { N: looks });
    put(widget, "AS", get(widget, "AS") ?? (field.value === state ? state : "Off"));
  });
}
