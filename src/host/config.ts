import { dirname, join } from "node:path";
import * as z from "zod";
import { decodeText } from "../base/decode_text.ts";
import { Failure, failureAt } from "../base/failure.ts";
import { isRecord, parseData } from "../base/parse_data.ts";
import { printable } from "../base/printable.ts";
import { RISKS } from "../base/risk.ts";
import { validate } from "../base/validate.ts";
import { CONFIG_KEYS } from "./allowlist.ts";
import { environment, type EnvironmentName } from "./environment.ts";
import { fileInfo, readFile } from "./files.ts";
import { absolutePath, isGranted, isRoot, realPath, startFolder } from "./paths.ts";
import { writeStderr } from "./stdio.ts";

const DEFAULT_FILE = "nextpdf-mcp.yaml";
const OWN_FOLDER = "nextpdf-mcp";
const SECTION = "nextpdf_mcp";
const LIST_KEYS = ["read_dirs", "enabled_tools", "font_dirs", "ocr_dirs", "trust_roots"];

/** Paths come out absolute: relative ones count from `base`. */
function settingsSchema(base: string) {
  const path = z.string().min(1).transform((value) => absolutePath(value, base));
  return z.strictObject(
    {
      temp_dir: path,
      read_dirs: z.array(path),
      host_roots: z.boolean(),
      enabled_tools: z.array(z.string()),
      risk_level_overrides: z.record(z.string(), z.enum(RISKS)),
      document_ttl: z.number().positive(),
      max_documents: z.int().positive(),
      approval: z.enum(["token", "elicit"]),
      font_dirs: z.array(path),
      ocr_dirs: z.array(path),
      signing_identities: z.record(z.string(), z.strictObject({ certificate: path.optional(), key: path })),
      trust_roots: z.array(path),
      tsa_url: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }),
      network_timeout: z.number().positive(),
    } satisfies Record<typeof CONFIG_KEYS[number], z.ZodType>,
  ).partial();
}

type Settings = z.output<ReturnType<typeof settingsSchema>>;
type Optional = "enabled_tools" | "tsa_url";
export type Config = Required<Omit<Settings, Optional>> & Pick<Settings, Optional>;

/**
 * Only the server looks for a file in the start folder, and only if it was given no `folders` to work in: nothing else
 * must obey one that happens to lie there.
 */
export async function loadConfig(
  path: string | undefined,
  front: "server" | "command",
  folders: string[] = [],
): Promise<Config> {
  const file = path ?? environment("NEXTPDF_MCP_CONFIG") ??
    (front === "server" && folders.length === 0 ? fileInStartFolder() : undefined);
  const settings = {
    ...file === undefined ? {} : await fromFile(file),
    ...await fromEnvironment(),
    ...folders.length > 0 && { read_dirs: folders.map((folder) => absolutePath(folder)) },
  };
  return {
    temp_dir: folders.length > 0 ? join(absolutePath(folders[0]), OWN_FOLDER) : defaultTempDir(),
    read_dirs: isRoot(startFolder()) ? [] : [startFolder()],
    // Someone who lists what may be read means no more than that.
    host_roots: settings.read_dirs === undefined,
    risk_level_overrides: {},
    document_ttl: 1800,
    max_documents: 50,
    approval: "token",
    font_dirs: [],
    ocr_dirs: [],
    signing_identities: {},
    trust_roots: [],
    network_timeout: 30,
    ...settings,
  };
}

/** Settings from a command's option, which `name` names for a complaint. */
export function optionSettings(name: string, settings: Record<string, unknown>): Partial<Config> {
  return check(settings, startFolder(), name);
}

function fileInStartFolder(): string | undefined {
  if (!fileInfo(DEFAULT_FILE)) return undefined;
  writeStderr(`nextpdf: loading ${printable(absolutePath(DEFAULT_FILE))}, which lies in the start folder\n`);
  return DEFAULT_FILE;
}

function defaultTempDir(): string {
  const system = Deno.build.os === "windows" ? environment("TEMP") : environment("TMPDIR") ?? "/tmp";
  const reached = system !== undefined && isGranted("write", realPath(absolutePath(system)));
  return join(reached ? absolutePath(system) : startFolder(), OWN_FOLDER);
}

async function fromFile(file: string): Promise<Settings> {
  const data = await parseData(decodeText(readFile(file), file), file) ?? {};
  if (!isRecord(data)) throw new Failure(`${file} is not a map of configuration keys`, "write one `key: value` a line");
  const { [SECTION]: section, ...top } = data;
  if (section != null && !isRecord(section)) throw new Failure(`${file}: ${SECTION} is not a map of keys`);
  const twice = Object.keys(section ?? {}).find((key) => key in top);
  if (twice) throw new Failure(`${file}: ${twice} stands both at the top and under ${SECTION}`, "keep one");
  return check({ ...top, ...section }, dirname(absolutePath(file)), file);
}

async function fromEnvironment(): Promise<Settings> {
  const settings: Settings = {};
  for (const key of CONFIG_KEYS) {
    const name = `NEXTPDF_MCP_${key.toUpperCase()}` as EnvironmentName;
    const text = environment(name)?.trim();
    if (text === undefined) continue;
    const value = /^[[{]/.test(text)
      ? await parseData(text, name)
      : LIST_KEYS.includes(key)
      ? text.split(",").map((item) => item.trim()).filter(Boolean)
      : text;
    Object.assign(settings, check({ [key]: value }, startFolder(), name));
  }
  return settings;
}

function check(values: Record<string, unknown>, base: string, origin: string): Settings {
  try {
    return validate(settingsSchema(base), values, { noun: "configuration key" });
  } catch (error) {
    throw failureAt(origin, error);
  }
}
