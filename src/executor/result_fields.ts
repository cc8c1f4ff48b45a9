// The shared kinds of field in a tool's result.
import * as z from "zod";

/** In millimetres from the top left of the page. */
export const bbox = () => z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

/** An object whose fields the manual describes. */
export const opaque = (): z.ZodType<object> => z.object({});

export const strings = () => z.array(z.string()).readonly();

export const counts = () => z.record(z.string(), z.int());

export function listOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodArray<z.ZodObject<Shape>> {
  return z.array(z.object(shape));
}

/** Of a tool that adds content: where the next will go. */
export const positionResult = () => ({
  document_id: z.string(),
  position: z.object({ x: z.number(), y: z.number(), page: z.int() }),
});

export type Positioned = z.output<z.ZodObject<ReturnType<typeof positionResult>>>;

/** Of a tool that gives its text some pages at a time. */
export const pagedResult = () => ({
  truncated: z.boolean(),
  next_page: z.int().nullable(),
  next: z.string().optional(),
});

/** Of a tool that gives its lists in parts. */
export const partResult = () => ({
  truncated: z.boolean(),
  next_offset: z.int().optional(),
  next: z.string().optional(),
});
