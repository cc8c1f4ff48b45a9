import { latin1Bytes } from "../../base/bytes.ts";
import { getDict, getName, getNumbers, type Literal, type PDFDict, type PdfFile, type PDFRef } from "../../pdf/mod.ts";
import { type Operation, operation } from "../content/operation.ts";
import { writeContent } from "../content/write_content.ts";
import type { Frame } from "./widget_style.ts";

const FILL_OPERATORS = new Map([[1, "g"], [3, "rg"], [4, "k"]]);
const ROTATIONS = [[1, 0, 0, 1], [0, 1, -1, 0], [-1, 0, 0, -1], [0, -1, 1, 0]];
/** How far along the tangent a Bezier curve's control points lie, to draw a quarter circle. */
const KAPPA = 0.5523;

function circle({ width, height }: Frame, radius: number): Operation[] {
  const at = (turn: number, along: number): number[] => {
    const [cos, sin] = ROTATIONS[turn % 4];
    return [width / 2 + radius * (cos - along * sin), height / 2 + radius * (sin + along * cos)];
  };
  const quarters = [0, 1, 2, 3].map((turn) =>
    operation("c", ...at(turn, KAPPA), ...at(turn + 1, -KAPPA), ...at(turn + 1, 0))
  );
  return [operation("m", ...at(0, 0)), ...quarters];
}

/** The background and border that the widget's /MK and /BS describe. */
export function backdrop(widget: PDFDict, frame: Frame, { round = false, cells = 1 } = {}): string {
  const { width, height, border } = frame;
  const [background, edge] = ["BG", "BC"].map((key) => getNumbers(getDict(widget, "MK"), key) ?? []);
  const [fill, stroke] = [background, edge].map((levels) => FILL_OPERATORS.get(levels.length));
  const outline = (inset: number): Operation[] =>
    round
      ? circle(frame, Math.min(width, height) / 2 - inset)
      : [operation("re", inset, inset, width - 2 * inset, height - 2 * inset)];
  const steps = fill ? [operation(fill, ...background), ...outline(0), operation("f")] : [];
  if (stroke && border > 0) {
    const style = getDict(widget, "BS");
    steps.push(operation(stroke.toUpperCase(), ...edge), operation("w", border));
    if (getName(style, "S") === "D") steps.push(operation("d", getNumbers(style, "D") ?? [3], 0));
    steps.push(
      ...getName(style, "S") === "U"
        ? [operation("m", 0, border / 2), operation("l", width, border / 2)]
        : outline(border / 2),
    );
    for (let cell = 1; cell < cells && cells < width; cell++) {
      steps.push(operation("m", cell * width / cells, 0), operation("l", cell * width / cells, height));
    }
    steps.push(operation("S"));
  }
  return `q\n${writeContent(steps)}\nQ\n`;
}

/** A dot or a tick, drawn as a path so that it needs no font. */
export function mark(frame: Frame, round: boolean): string {
  const { width, height } = frame;
  const side = Math.min(width, height);
  if (round) return writeContent([operation("g", 0), ...circle(frame, side / 4), operation("f")]);
  const place = operation("cm", side, 0, 0, side, (width - side) / 2, (height - side) / 2);
  return `${writeContent([place])} 0 G 0.12 w 1 J 1 j 0.22 0.5 m 0.42 0.27 l 0.78 0.75 l S`;
}

export function addAppearance(
  file: PdfFile,
  { width, height, turns }: Frame,
  content: string,
  resources: Literal = {},
): PDFRef {
  const Matrix = turns ? [...ROTATIONS[turns], 0, 0] : undefined;
  const entries = { Type: "XObject", Subtype: "Form", BBox: [0, 0, width, height], Matrix, Resources: resources };
  return file.add(file.makeStream(entries, latin1Bytes(content)));
}
