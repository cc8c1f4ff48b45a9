import { type Box, enclose, transformBox } from "../../model/box.ts";
import type { Element } from "../../model/element.ts";
import { type Item, rectPath } from "../../model/frame.ts";
import { type Context, type Drawn, grouped, NOTHING } from "../context.ts";
import { paintOf, strokeOf } from "../paints.ts";
import { charactersOf } from "./characters.ts";
import { type PlacedRun, placeText } from "./place_text.ts";
import { lineageOf, textItem } from "./runs.ts";

export function drawText(element: Element, context: Context): Drawn {
  const characters = charactersOf(element, context);
  const { typesetter } = context.pass;
  if (!typesetter || characters.every(({ text }) => text === " ")) return NOTHING;
  const runs = placeText(characters, typesetter).filter(({ size }) => size > 0);
  if (runs.length === 0) return NOTHING;
  const box = enclose(runs.map(cellOf));
  return { items: runs.flatMap((run) => drawRun(run, box)), box };
}

function cellOf({ x, y, width, size, font: { metrics }, transform }: PlacedRun): Box {
  const cell = { left: x, top: y - size * metrics.ascent, right: x + width, bottom: y + size * metrics.descent };
  return transform ? transformBox(cell, transform) : cell;
}

function drawRun(run: PlacedRun, box: Box): Item[] {
  const { span: { element, context }, x, y, transform } = run;
  const { visibility, "paint-order": order } = context.inherited;
  if (visibility !== "visible") return [];
  const [fill, stroke] = [paintOf("fill", element, box, context), strokeOf(element, box, context)];
  const isStrokedFirst = fill && stroke && order.indexOf("stroke") < order.indexOf("fill");
  const layers = isStrokedFirst ? [{ fill: undefined, stroke }, { fill }] : fill || stroke ? [{ fill, stroke }] : [];
  const items = [...layers.map((paints) => textItem(run, x, y, paints)), ...decorationsOf(run, box)];
  // The `text` element's own opacity is applied to all of it.
  const opacity = lineageOf(run.span).slice(0, -1).reduce((product, span) => product * span.context.own.opacity, 1);
  return transform || opacity < 1 ? grouped({ items }, { transform, opacity }).items : items;
}

/** Each line is painted as the element that asks for it is. */
function decorationsOf({ span, x, y, width, size, font: { metrics } }: PlacedRun, box: Box): Item[] {
  const tops: Record<string, number> = {
    "underline": metrics.underlinePosition,
    "overline": -metrics.ascent,
    "line-through": -(metrics.xHeight + metrics.underlineThickness) / 2,
  };
  return lineageOf(span).flatMap(({ element, context }) =>
    (context.own["text-decoration"].match(/underline|overline|line-through/g) ?? []).map((line): Item => ({
      kind: "path",
      path: rectPath({ x, y: y + size * tops[line], width, height: size * metrics.underlineThickness }),
      fill: paintOf("fill", element, box, context),
      stroke: strokeOf(element, box, context),
    }))
  );
}
