import type * as z from "zod";
import { lazy } from "../base/lazy.ts";
import type { Output } from "../base/output.ts";
import type { Risk } from "../base/risk.ts";
import type { Config } from "../host/config.ts";
import type { Draft, DraftChange } from "../model/draft.ts";
import { exposureOf, type Source } from "./fields.ts";

export const TIERS = ["core", "pro", "enterprise"] as const;
export type Tier = typeof TIERS[number];

/** Names that stand for several tools, in `enabled_tools` and in an API key's limits. */
export const PRESETS = ["read", "create", "edit", "sign"] as const;
export type Preset = typeof PRESETS[number];

export interface Annotations {
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

export interface InputFile {
  bytes: Uint8Array;
  /** For messages: the path, the document id, or "the inline data". */
  name: string;
  /** The real path, where it came from a file. */
  path?: string;
}

export interface InputPdf extends InputFile {
  password?: string;
  keepEncryption?: boolean;
}

export interface OutputFile {
  /** With no folder in it. */
  name: string;
  bytes: Uint8Array;
  /** Fields for its entry in the result. */
  about?: object;
  /** For a name that the document chose: it gets a number if a file has it already. */
  neverReplaces?: boolean;
}

export interface ToolStatus {
  name: string;
  tier: Tier;
  risk: Risk;
  status: "available" | "disabled";
}

export interface Context {
  config: Config;
  /** A stored document (a draft is written out first), else the source. Reading one twice in a call costs nothing. */
  pdf(
    input: { document_id?: string; source?: Source; password?: string; keep_encryption?: boolean },
  ): Promise<InputPdf>;
  /** Any other input, under the same path policy. */
  file(source: Source): InputFile;
  /** The PDFs in a folder and those under it; undefined if the source is not a folder that may be read. */
  pdfsIn(source: Source): Source[] | undefined;
  /** Frees the memory of a file that the call has done with. */
  release(source: Source): void;
  /** Whatever the id names: a draft, or a finished PDF. */
  stored(id: string): Draft | Uint8Array;
  /** A document that can still be added to. Never change it: return a `change`. */
  draft(id: string): Draft;
  /** Adds to the result's `warnings`. */
  warn(message: string): void;
  /**
   * Await it often in long work: it costs next to nothing. It reports progress where `done` is given, lets the front
   * end read its input now and then, and throws if the call was cancelled. `done` must grow throughout the call.
   */
  checkpoint(done?: number, total?: number): Promise<void>;
  /** With `signal`, for work that waits on another thread anyway, and so needs no pause. */
  progress(done: number, total?: number): void;
  signal: AbortSignal;
  /** Whether a `pdf` goes back to the caller as bytes, so that `data` need not carry it. */
  returnsPdf: boolean;
  /** Whether an engine that may hang or crash runs on a thread of its own, which can be ended. */
  isolated: boolean;
  status(): { tools: ToolStatus[]; documents: number; warnings: string[]; roots: string[]; folders: string[] };
}

/** What a tool hands back. The executor writes and commits it, so a call that fails has changed nothing. */
export interface Outcome<Data = unknown> {
  /** The result's fields. */
  data?: Data & Record<string, unknown>;
  /** In place of `data`: a line of text, and perhaps a PNG. */
  text?: string;
  png?: Uint8Array;
  /** Written to `file_path`, which adds `file_path` and `file_size` to the result; else stored, adding `document_id`. */
  pdf?: Output;
  /** Written to `output_dir`, which adds that, `file_count` and `files` to the result. */
  files?: OutputFile[];
  /** For the paths of `Several`, in their order. Adds `files` to the result. */
  pdfs?: Output[];
  /** Set where `data` carries the PDF too, so that a full store is only worth a warning. */
  pdfIsInline?: boolean;
  /** Stored, which adds `document_id`. */
  draft?: Draft;
  /** Applied to the draft that `document_id` names. */
  change?: DraftChange;
  /** Frees the place of the document that `document_id` names. */
  close?: boolean;
}

/** A call that writes several files. They are named first, so that each is checked and a person is told of all. */
export interface Several {
  paths: string[];
  /** In place of the tool's. */
  run(): Promise<Outcome>;
}

export type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export type DataOf<Fields extends z.ZodRawShape> = z.output<z.ZodObject<Fields>>;

type Made<Fields extends z.ZodRawShape> = Outcome<NoInfer<DataOf<Fields>>>;

export interface Tool<
  Shape extends z.ZodRawShape = z.ZodRawShape,
  Fields extends z.ZodRawShape = z.ZodRawShape,
  Name extends string = string,
> {
  name: Name;
  tier: Tier;
  risk: Risk;
  /** Filled in where the tools are gathered. */
  presets?: Preset[];
  /** Tells a model when to use the tool. The manners that its risk calls for are added when it is listed. */
  description: string;
  /** Built on first use: thirty schemas are a tenth of a short run. */
  input(): Shape;
  /** The fields of `data`, without those that the executor adds. */
  result?(): Fields;
  /** Whether a call may store a new draft, and so must run where its client's documents are. `args` are unchecked. */
  makesDraft?(args: Record<string, unknown>): boolean;
  /** Only where those that follow from the risk and from `file_path` would be untrue. */
  annotations?: Annotations;
  /** Runs before a person is asked. Throws what would make the call fail; returns lines such as "Signer: ...". */
  explain?(args: Arguments<Shape>, context: Context): Promise<string[]> | string[];
  /** Asked where `file_path` is given; undefined unless that is a pattern. */
  several?(args: Arguments<Shape>, context: Context): Promise<Several | undefined>;
  run(args: Arguments<Shape>, context: Context): Promise<Made<Fields>> | Made<Fields>;
}

/** A tool whose name and result are still known to the compiler. */
export type Defined<Name extends string, Fields extends z.ZodRawShape> = Tool & { name: Name; fields?: Fields };

/** Infers the type of `args` from `input`, and holds `data` to `result`. */
export function defineTool<Shape extends z.ZodRawShape, Fields extends z.ZodRawShape, const Name extends string>(
  tool: Tool<Shape, Fields, Name>,
): Defined<Name, Fields> {
  return { ...tool, input: lazy(tool.input), result: tool.result && lazy(tool.result) } as unknown as Defined<
    Name,
    Fields
  >;
}

/** The argument that says where the tool writes, if it can. */
export function outputArgumentOf({ input }: Tool): "file_path" | "output_dir" | undefined {
  return (["file_path", "output_dir"] as const).find((name) => name in input());
}

/** A password is one at any depth. */
export function isSecretArgument({ input }: Tool, key: string): boolean {
  return key === "password" || (Object.hasOwn(input(), key) && exposureOf(input()[key] as z.ZodType) === "secret");
}
