// A form control as the box of a field. The page gets its frame, and what lies within becomes the widget's appearance.
import { quote } from "../base/failure.ts";
import type { Box, Inline } from "../model/box_tree.ts";
import { anonymousStyle, type Style } from "../model/computed_style.ts";
import { attribute, type Element, textWithin } from "../model/element.ts";
import type { Item } from "../model/frame.ts";
import { containerBox } from "./containers.ts";
import { accentOf, controlType, NO_VALUE, optionsOf, textFieldStyle, tickBox, tickBoxOf } from "./controls.ts";
import { type Job, lineHeightOf, textRun } from "./job.ts";
import { circle, filled, TICK } from "./shapes.ts";
import { newTag, type Reading, textTag } from "./tags.ts";
import { type Contents, listRows } from "./widgets.ts";

/** These act, or need a dialog: a PDF that is to be archived can do neither. */
const NO_FIELDS = ["submit", "reset", "button", "file", "range", "color"];
/** The colour that viewers mark a list's chosen rows with. */
const SELECTION = "#99c1da";
const SIGNATURE_LINES = 3;

/** Undefined where the control is only to be drawn. */
export function fieldBox(element: Element, own: Style, reading: Reading, job: Job): Box | undefined {
  const type = controlType(element);
  if (!job.widgetOf || type === "progress" || type === "meter") return undefined;
  if (NO_FIELDS.includes(type)) return void job.warn(`an input of type ${type} is drawn, but is no field`);
  if (reading.isArtifact) return void job.warn("a control in a running element is drawn, but is no field");

  const style: Style = { ...own, breakInside: "avoid" };
  const isButton = type === "checkbox" || type === "radio";
  const [box, contents]: [Box, Contents] = isButton
    ? [tickBoxOf(style, tickBox(type === "radio", false, accentOf(style))), { values: [] }]
    : type === "select"
    ? choiceBox(element, style, job)
    : textBox(element, type, style, job);
  const field = {
    widget: job.widgetOf(element, type, style, contents),
    tag: newTag("Form", textTag(reading, job.bodyStyle, job), job),
    mark: isButton ? markOf(type === "radio", style) : undefined,
  };
  return { ...box, field };
}

/** A box that a sheet has drawn keeps its look, and gains only a mark. */
function markOf(isRound: boolean, style: Style): Item[] {
  if (style.appearance === "auto") return tickBox(isRound, true, accentOf(style));
  return [filled(style.color, isRound ? circle(0.3) : TICK)];
}

function textBox(element: Element, type: string, style: Style, job: Job): [Box, Contents] {
  let value = type === "textarea" ? textWithin(element) : attribute(element, "value")?.replace(/[\r\n]/g, "") ?? "";
  if (value && (type === "password" || type === "signature")) {
    job.warn(`the value of the ${type} field ${quote(attribute(element, "name") ?? "")} is left out`);
    value = "";
  }
  const height = type === "signature" && style.height === "auto" ? SIGNATURE_LINES * lineHeightOf(style) : style.height;
  const look = textFieldStyle(element, { ...style, height });
  return [valueBox(value, look, job), { values: value ? [value] : [] }];
}

/** An empty one keeps its line, and shows nothing. */
function valueBox(value: string, style: Style, job: Job): Box {
  const unseen = anonymousStyle(style, { display: "inline", visibility: "hidden" });
  const content: Inline = value
    ? textRun(value, style, undefined, job)
    : { kind: "inline", style: unseen, tag: undefined, children: [textRun(NO_VALUE, unseen, undefined, job)] };
  return containerBox({ style, tag: undefined }, [content], job);
}

function choiceBox(select: Element, style: Style, job: Job): [Box, Contents] {
  const rows = listRows(select);
  const all = optionsOf(select, rows > 0);
  const options = all.filter(({ disabled, selected }) => selected || !disabled);
  const row = (text: string, more: Partial<Style> = {}): Inline => {
    return valueBox(text, anonymousStyle(style, { display: "block", whiteSpaceCollapse: "preserve", ...more }), job);
  };
  const chosen = options.filter(({ selected }) => selected);
  const top = Math.max(0, Math.min(options.indexOf(chosen[0]), options.length - rows));
  const shown = rows === 0 ? [row(chosen[0]?.label ?? "")] : Array.from({ length: rows }, (_, at) => {
    const option = options[top + at];
    return row(option?.label ?? "", option?.selected ? { backgroundColor: SELECTION } : {});
  });
  // Unseen, it makes the box wide enough for any choice, and for the arrow that a viewer adds.
  const widest = row(options.map(({ label }) => label).join("\n"), {
    visibility: "hidden",
    height: 0,
    lineHeight: 0,
    paddingRight: 1.5 * style.fontSize,
  });
  const values = chosen.map(({ value }) => value).filter(Boolean);
  const contents = { values, options: options.map(({ value, label }) => ({ value, label })) };
  return [containerBox({ style, tag: undefined }, [widest, ...shown], job), contents];
}
