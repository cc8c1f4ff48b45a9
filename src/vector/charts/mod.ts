// A Vega-Lite specification to a picture, by way of Vega's SVG.
import * as vega from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile, type TopLevelSpec } from "vega-lite";
import { utf8 } from "../../base/bytes.ts";
import { Failure, messageOf, PolicyFailure, quote } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { isRecord, parseJson } from "../../base/parse_data.ts";
import type { Picture } from "../../model/picture.ts";
import { readSvg } from "../mod.ts";
import { checkFields, inlineData, partsOf, type ReadData, type Spec } from "./data.ts";
import { type ChartLook, configOf, sized } from "./look.ts";

/** The width of a line of text, in the units of `size`. */
export type Measure = (text: string, size: number, isBold: boolean) => number;

export interface ChartOptions extends ChartLook {
  read: ReadData;
  /** `sample` has every character that the chart's own texts and its data have. */
  measurer(sample: string): Promise<Measure>;
  warn(message: string): void;
}

interface Label {
  fontSize?: number;
  fontWeight?: string | number;
}

const MARKS = "arc area bar boxplot circle errorband errorbar geoshape line point rect rule square text tick trail"
  .split(" ");
const SIZES = /^(width|height|continuous(Width|Height)|gradientLength|tickCount|maxbins|(min|max)?steps)$/;

/** Vega exports this for hosts without a canvas, but gives it no type. */
const { textMetrics } = vega as unknown as { textMetrics: { width(label: Label, text: unknown): number } };

export async function chartPicture(source: string, options: ChartOptions): Promise<Picture> {
  try {
    const spec = parseJson(source, "it");
    if (!isRecord(spec)) throw new Failure("it is not a JSON object");
    await inlineData(spec, options.read);
    checkMarks(spec);
    checkSizes(spec);
    checkFields(spec);
    const svg = await svgOf(sized(spec, options), options);
    return { ...readSvg(utf8(svg), { name: "the chart", warn: options.warn }), title: descriptionOf(spec) };
  } catch (error) {
    if (error instanceof PolicyFailure) throw error;
    const cause = messageOf(error).replace(/^Invalid specification \{.*\}\. /s, "");
    throw new Failure(`the chart cannot be drawn: ${cause}`, error instanceof Failure ? error.hint : undefined);
  }
}

/** Vega-Lite itself would stumble over a wrong one without naming it. */
function checkMarks(spec: Spec): void {
  const unknown = marksOf(spec).find((mark) => !MARKS.includes(mark));
  if (unknown) throw new Failure(`there is no mark ${quote(unknown)}`, `use one of ${MARKS.join(", ")}`);
}

/** Vega makes a tick for every 40 pixels, and as many ticks, bins and steps as it is asked for. */
function checkSizes(spec: Spec): void {
  for (const [key, value] of partsOf(spec).flatMap(Object.entries)) {
    if (SIZES.test(key) && Math.abs(Number(value)) > LIMITS.chartSize) {
      throw new Failure(`its ${key} is past the limit of ${LIMITS.chartSize}`);
    }
  }
}

function marksOf(spec: Spec): string[] {
  const marks = partsOf({ ...spec, config: undefined }).flatMap(({ mark }) =>
    (isRecord(mark) ? mark.type : mark) ?? []
  );
  return [...new Set(marks.map(String))];
}

async function svgOf(spec: Spec, options: ChartOptions): Promise<string> {
  const errors: unknown[] = [];
  const logger = vega.logger(vega.Warn, undefined, (_method, level, [message]) => {
    if (level === "ERROR") errors.push(message);
    // Vega-Lite says this of `fit-x` too, which it keeps.
    else if (!messageOf(message).startsWith('Dropping "fit-y"')) options.warn(`the chart: ${messageOf(message)}`);
  });
  const measure = await options.measurer(JSON.stringify(spec));
  textMetrics.width = ({ fontSize = 11, fontWeight }, text) =>
    measure(String(text ?? "").trim(), fontSize, fontWeight === "bold" || Number(fontWeight) >= 600);
  const compiled = compile(spec as unknown as TopLevelSpec, { config: configOf(options), logger }).spec;
  // Vega does not catch a loader's rejection, so the failure waits until it has finished.
  const refuse = <T>(blank: T) => (url: string): Promise<T> => {
    errors.push(`it links to ${quote(url)}, and a chart can hold no links`);
    return Promise.resolve(blank);
  };
  // Expressions are interpreted, so that a chart never runs as code.
  const view = new vega.View(vega.parse(compiled, undefined, { ast: true }), {
    expr: expressionInterpreter,
    loader: { load: refuse(""), sanitize: refuse({ href: "" }), http: refuse(""), file: refuse("") },
    logger,
    renderer: "none",
  });
  const svg = await view.toSVG().finally(() => view.finalize());
  if (errors.length) throw errors[0];
  return svg;
}

/** Its own words if it has any, or else what it plots. */
function descriptionOf(spec: Spec): string | undefined {
  const title = isRecord(spec.title) ? spec.title.text : spec.title;
  const fields = partsOf(spec).flatMap(({ field, title }) => typeof field === "string" ? title ?? field : []);
  const plotted = `${marksOf(spec).join(" and ")} chart: ${[...new Set(fields)].join(", ")}`;
  return [spec.description ?? title ?? plotted].flat().join(" ");
}
