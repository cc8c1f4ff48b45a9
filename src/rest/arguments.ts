// A request's query and body, as a tool's arguments and the files that they name.
import type * as z from "zod";
import { decodeText } from "../base/decode_text.ts";
import { Failure, messageOf, quote } from "../base/failure.ts";
import { parseJsonObject } from "../base/parse_data.ts";
import { exposureOf } from "../executor/fields.ts";
import type { Work } from "../service/task.ts";

type Given = Required<Pick<Work, "args" | "uploads">>;

/** What clients send when they were told no type: nothing, or the defaults of curl and of fetch. */
const UNTOLD_TYPES = ["", "application/x-www-form-urlencoded", "text/plain"];
const TEXT_ARGUMENTS: Record<string, string> = { "text/markdown": "markdown", "text/html": "html" };
const RAW_NAME = "(upload)";

/** `shape` has the arguments that the route takes. */
export async function argumentsOf(
  request: Request,
  body: Uint8Array<ArrayBuffer>,
  shape: z.ZodRawShape,
): Promise<Given> {
  const given: Given = { args: Object.create(null), uploads: new Map() };
  const [query, contentType] = [new URL(request.url).searchParams, request.headers.get("content-type") ?? ""];
  for (const name of query.keys()) {
    if (name.includes("password") || exposureIn(shape, name) === "secret") {
      throw new Failure(`${name} is a secret, and a URL gets logged`, "send it in a JSON or multipart body");
    }
  }
  addFields(given, [...query]);

  const type = contentType.split(";")[0].trim().toLowerCase();
  if (type === "multipart/form-data") await addParts(given, await formOf(body, contentType), shape);
  else if (body.length > 0 && isJson(type, body)) {
    addAll(given, parseJsonObject(decodeText(body, "the body"), "the body"));
  } else if (body.length > 0) addRaw(given, body, contentType, shape, TEXT_ARGUMENTS[type]);
  return { ...given, args: { ...given.args } };
}

function exposureIn(shape: z.ZodRawShape, name: string): string | undefined {
  return Object.hasOwn(shape, name) ? exposureOf(shape[name] as z.ZodType) : undefined;
}

function isJson(type: string, body: Uint8Array): boolean {
  if (/[/+]json$/.test(type)) return true;
  return UNTOLD_TYPES.includes(type) && /^\s*\{/.test(new TextDecoder().decode(body.subarray(0, 100)));
}

function addAll({ args }: Given, more: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(more)) {
    if (name in args) throw new Failure(`${quote(name)} is given twice`);
    args[name] = value;
  }
}

/** A name that is repeated makes a list. The tools read numbers, booleans and JSON from text. */
function addFields(given: Given, fields: [string, string][]): void {
  for (const [name, all] of Map.groupBy(fields, ([name]) => name)) {
    addAll(given, { [name]: all.length > 1 ? all.map(([, value]) => value) : all[0][1] });
  }
}

async function formOf(body: Uint8Array<ArrayBuffer>, contentType: string): Promise<FormData> {
  try {
    return await new Response(body, { headers: { "content-type": contentType } }).formData();
  } catch (error) {
    throw new Failure(`the multipart body cannot be read: ${messageOf(error)}`, undefined, "malformed");
  }
}

/**
 * A file in a part that is named after an argument is that argument. Any other can be named by its file name; those
 * that nothing names fill the sources that are still missing.
 */
async function addParts(given: Given, form: FormData, shape: z.ZodRawShape): Promise<void> {
  const fields: [string, string][] = [], loose: string[] = [];
  for (const [name, value] of form) {
    if (typeof value === "string") {
      fields.push([name, value]);
      continue;
    }
    const bytes = await value.bytes(), isSource = exposureIn(shape, name) === "source";
    if (!isSource && name !== "parts" && (name === "arguments" || Object.hasOwn(shape, name))) {
      fields.push([name, decodeText(bytes, `the part ${name}`)]);
      continue;
    }
    let free = value.name || name;
    for (let n = 2; given.uploads.has(free); n++) free = `${value.name || name} (${n})`;
    given.uploads.set(free, bytes);
    if (isSource) fields.push([name, free]);
    else loose.push(free);
  }
  for (const [name, json] of fields) {
    if (name === "arguments") addAll(given, parseJsonObject(json, "the part arguments"));
  }
  addFields(given, fields.filter(([name]) => name !== "arguments"));
  if (loose.length === 0 || takesMarkup(given, shape)) return;
  // A name stands in quotes, or in the brackets of a link or of url().
  const all = JSON.stringify(given.args), words = new Set(all.split(/\\*["'()]/));
  const unnamed = loose.filter((name) => !words.has(name) && !all.includes(JSON.stringify(name)));
  if (unnamed.length > 0) fillSources(given, unnamed, shape);
}

/** Its pictures, sheets and fonts may be named anywhere in it, or in each other. */
function takesMarkup({ args }: Given, shape: z.ZodRawShape): boolean {
  return ("html" in shape || "markdown" in shape) &&
    ["html", "markdown", "operations", "source"].some((name) => name in args);
}

function addRaw(given: Given, body: Uint8Array, contentType: string, shape: z.ZodRawShape, textArgument = ""): void {
  if (Object.hasOwn(shape, textArgument)) {
    const charset = /;\s*charset="?([\w-]+)/i.exec(contentType)?.[1];
    return addAll(given, { [textArgument]: decodeText(body, "the body", charset) });
  }
  given.uploads.set(RAW_NAME, body);
  fillSources(given, [RAW_NAME], shape);
}

function fillSources({ args }: Given, names: string[], shape: z.ZodRawShape): void {
  if ("parts" in shape && !("parts" in args)) {
    args.parts = names.map((source) => ({ source }));
    return;
  }
  const missing = Object.keys(shape).filter((name) => exposureIn(shape, name) === "source" && !(name in args));
  if (names.length > missing.length) {
    throw new Failure(
      `no argument takes the file ${quote(names[missing.length])}`,
      "name it in an argument; to send the arguments themselves, set Content-Type: application/json",
    );
  }
  for (const [at, name] of names.entries()) args[missing[at]] = name;
}
