// What an operation is, and the arguments that several share. Lengths come in millimetres and go on in points.
import * as z from "zod";
import { mmToPoints } from "../../base/units.ts";
import { requireColor } from "../../model/color.ts";
import { FONT_SIZES } from "../../model/style.ts";
import type { ChangeKind } from "../document/signed_edits.ts";
import type { Editor } from "./editor.ts";

export type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** For the result: `count` is of pages, matches or entries. */
export type Report = { count: number } & Record<string, unknown>;

export interface Operation<Shape extends z.ZodRawShape = z.ZodRawShape> {
  input: Shape;
  /** To a signature; "other" unless given. */
  kind?(args: Arguments<Shape>): ChangeKind;
  run(args: Arguments<Shape>, editor: Editor): Promise<Report> | Report;
}

/** Infers the type of `args` from `input`. */
export function defineOperation<Shape extends z.ZodRawShape>(operation: Operation<Shape>): Operation {
  return operation as unknown as Operation;
}

/** A page can be 5 m long, and much longer with /UserUnit. */
const LONGEST = 1e6;

export const pages = z.union([z.string(), z.array(z.int()).min(1)]).transform(String).optional();
export const offset = z.number().min(-LONGEST).max(LONGEST).transform(mmToPoints);
export const length = z.number().positive().max(LONGEST).transform(mmToPoints);
export const color = z.string().transform(requireColor);
export const words = z.string().max(1000).refine((text) => /\S/.test(text), "must not be blank");
export const fontSize = z.number().min(FONT_SIZES.min).max(FONT_SIZES.max);

/** How it is laid over the page. */
export const layering = {
  rotate: z.number().min(-360).max(360).optional(),
  opacity: z.number().min(0).max(1).optional(),
  under: z.boolean().optional(),
};
