// HTML 15.5: form controls, drawn with their values.
import type { Box, Inline } from "../model/box_tree.ts";
import { anonymousStyle, type Style, TRANSPARENT } from "../model/computed_style.ts";
import { attribute, childElements, type Element, textWithin } from "../model/element.ts";
import { type Item, rectPath } from "../model/frame.ts";
import { titleOf } from "./anchors.ts";
import { containerBox } from "./containers.ts";
import { integerIn } from "./counters.ts";
import { frameHeightOf, type Job, lineHeightOf, textRun } from "./job.ts";
import { circle, drawing, filled, polygon, square, TICK } from "./shapes.ts";
import { newTag, type Reading, textTag } from "./tags.ts";

const CONTROLS = ["input", "textarea", "select", "progress", "meter"];
const COLORS = { accent: "#0075ff", edge: "#767676", track: "#dddddd", paper: "#ffffff" };
const BUTTONS: Record<string, string> = { submit: "Submit", reset: "Reset", button: "", file: "Choose file" };
/** In points: a browser's 13 pixels. */
const TICK_BOX = 9.75;
/** Keeps the line of an empty field, and with it the baseline. */
export const NO_VALUE = "\xa0";
const FRAMELESS: Partial<Style> = {
  ...Object.fromEntries(
    ["Top", "Right", "Bottom", "Left"].flatMap((side) => [[`border${side}Width`, 0], [`padding${side}`, 0]]),
  ),
  backgroundColor: TRANSPARENT,
};

export function isControl({ tagName }: Element): boolean {
  return CONTROLS.includes(tagName);
}

export function controlType(element: Element): string {
  return element.tagName === "input" ? attribute(element, "type")?.toLowerCase() ?? "text" : element.tagName;
}

export function controlStyle(own: Style): Style {
  return { ...own, display: /^(inline|table-|contents)/.test(own.display) ? "inline-block" : "flow-root" };
}

export function accentOf({ accentColor }: Style): string {
  return accentColor === "auto" ? COLORS.accent : accentColor;
}

export function controlBox(element: Element, style: Style, reading: Reading, job: Job): Box {
  const type = controlType(element);
  const value = attribute(element, "value");
  const em = style.fontSize;
  const accent = accentOf(style);

  const figure = (alt: string, box: Box): Box => ({
    ...box,
    tag: reading.isArtifact ? undefined : newTag("Figure", textTag(reading, style, job), job, { alt }),
  });
  const field = (text: string, more: Partial<Style>, after: (style: Style) => Inline[] = () => []): Box => {
    const look = { ...style, ...more };
    const tag = textTag(reading, look, job);
    const hint = text ? undefined : attribute(element, "placeholder");
    const hinted = hint && job.cascade.pseudoStyleOf(element, "placeholder", look);
    const content: Inline = hinted
      ? { kind: "inline", style: { ...hinted, display: "inline" }, tag, children: [textRun(hint, hinted, tag, job)] }
      : textRun(text || NO_VALUE, look, tag, job);
    return containerBox({ style: look, tag }, [content, ...after(look)], job);
  };

  if (type === "checkbox" || type === "radio") {
    const checked = attribute(element, "checked") !== undefined;
    return figure(checked ? "checked" : "not checked", tickBoxOf(style, tickBox(type === "radio", checked, accent)));
  }
  if (type === "progress" || type === "meter" || type === "range") {
    const share = shareOf(element, type);
    const bar = (width: number, color: string): Item => filled(color, rectPath({ x: 0, y: 0.25, width, height: 0.5 }));
    const width = (type === "meter" ? 5 : 10) * em;
    return figure(
      `${Math.round(100 * share)}%`,
      drawnBox(style, width, em, [bar(1, COLORS.track), bar(share, accent)]),
    );
  }
  if (type === "color") {
    const color = /^#[\da-f]{6}$/i.test(value ?? "") ? value!.toLowerCase() : "#000000";
    const swatch = [filled(COLORS.edge, square()), filled(color, square(0.04))];
    return figure(color, drawnBox(style, 3 * em, 1.5 * em, swatch));
  }
  if (Object.hasOwn(BUTTONS, type)) return field(value ?? BUTTONS[type], { whiteSpaceCollapse: "preserve" });
  if (type === "select") {
    const isList = attribute(element, "multiple") !== undefined;
    const hasArrow = !isList && style.appearance === "auto";
    return field(
      optionsOf(element, isList).flatMap(({ selected, label }) => selected ? label : []).join("\n"),
      { whiteSpaceCollapse: "preserve" },
      hasArrow ? arrow : undefined,
    );
  }
  const text = type === "textarea" ? textWithin(element) : value ?? "";
  return field(type === "password" ? "•".repeat([...text].length) : text, textFieldStyle(element, style));
}

/** On paper nothing scrolls, so a field grows to hold its value. */
export function textFieldStyle(element: Element, style: Style): Style {
  const grows = { whiteSpaceCollapse: "preserve", textWrapMode: "wrap", overflowWrap: "break-word" } as const;
  const isArea = element.tagName === "textarea";
  const letters = Math.max(integerIn(element, isArea ? "cols" : "size") ?? 20, 1);
  const ems = isArea ? 0.6 * letters : 0.5 * letters + 0.9;
  const size = {
    width: style.width === "auto" ? ems * style.fontSize : style.width,
    overflowX: "visible",
    overflowY: "visible",
  } as const;
  if (!isArea) return { ...style, ...grows, ...size };
  const rows = Math.max(integerIn(element, "rows") ?? 2, 1);
  const natural = rows * lineHeightOf(style) + (style.boxSizing === "border-box" ? frameHeightOf(style) : 0);
  const minHeight = style.height === "auto" ? natural : style.height;
  return { ...style, ...grows, ...size, height: "auto", minHeight };
}

function drawnBox(style: Style, width: number, height: number, items: Item[]): Box {
  const isNative = style.appearance === "auto";
  const picture = drawing(width, height, isNative ? items : []);
  return { kind: "replaced", style: isNative ? { ...style, ...FRAMELESS } : style, tag: undefined, picture };
}

export function tickBoxOf(style: Style, items: Item[]): Box {
  return drawnBox(style, TICK_BOX, TICK_BOX, items);
}

export function tickBox(isRound: boolean, checked: boolean, accent: string): Item[] {
  const { paper, edge } = COLORS;
  if (isRound) {
    const ring = [filled(checked ? accent : edge, circle()), filled(paper, circle(0.42))];
    return checked ? [...ring, filled(accent, circle(0.3))] : ring;
  }
  return [filled(checked ? accent : edge, square()), filled(paper, checked ? TICK : square(0.08))];
}

/** How much of a bar is filled, from 0 to 1. */
function shareOf(element: Element, type: string): number {
  const number = (name: string, otherwise: number): number => {
    const value = parseFloat(attribute(element, name) ?? "");
    return Number.isFinite(value) ? value : otherwise;
  };
  const [least, most] = [type === "progress" ? 0 : number("min", 0), number("max", type === "range" ? 100 : 1)];
  const value = number("value", type === "range" ? (least + most) / 2 : least);
  return most > least ? Math.min(Math.max((value - least) / (most - least), 0), 1) : 0;
}

export function optionsOf(
  select: Element,
  isList: boolean,
): { value: string; label: string; selected: boolean; disabled: boolean }[] {
  const options = childElements(select).flatMap((child) =>
    child.tagName === "option" ? [child] : childElements(child, "option")
  );
  const has = (element: Element, name: string): boolean => attribute(element, name) !== undefined;
  const selected = options.filter((option) => has(option, "selected"));
  const only = selected.at(-1) ?? (isList ? undefined : options.find((option) => !has(option, "disabled")));
  const chosen = new Set(has(select, "multiple") ? selected : [only]);
  return options.map((option) => ({
    value: attribute(option, "value") ?? titleOf(option),
    label: attribute(option, "label") || titleOf(option),
    selected: chosen.has(option),
    disabled: has(option, "disabled"),
  }));
}

function arrow(parent: Style): Inline[] {
  const { fontSize: em, color, direction } = parent;
  const [start, end] = direction === "rtl" ? ["marginRight", "marginLeft"] : ["marginLeft", "marginRight"];
  const style = anonymousStyle(parent, {
    display: "inline",
    verticalAlign: 0.15 * em,
    [start]: 0.6 * em,
    [end]: 0.2 * em,
  });
  const picture = drawing(0.6 * em, 0.35 * em, [filled(color, polygon([0, 0], [1, 0], [0.5, 1]))]);
  return [{ kind: "replaced", style, tag: undefined, picture }];
}
