import { decodeText } from "../base/decode_text.ts";
import { Failure } from "../base/failure.ts";
import { isRecord, parseData } from "../base/parse_data.ts";
import { dirname, join } from "../base/path.ts";
import { printable } from "../base/printable.ts";
import { CONFIG_KEYS } from "./allowlist.ts";
import { environment, type EnvironmentName } from "./environment.ts";
import { fileInfo, readFile } from "./files.ts";
import { absolutePath, isGranted, isRoot, realPath, startFolder } from "./paths.ts";
import type { Settings } from "./settings.ts";
import { writeStderr } from "./stdio.ts";

const DEFAULT_FILE = "nextpdf-mcp.yaml";
const OWN_FOLDER = "nextpdf-mcp";
const SECTION = "nextpdf_mcp";
const LIST_KEYS = ["read_dirs", "enabled_tools", "font_dirs", "ocr_dirs", "trust_roots"];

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
    ...defaultConfig(),
    ...folders.length > 0 && { temp_dir: join(absolutePath(folders[0]), OWN_FOLDER) },
    // Someone who lists what may be read means no more than that.
    host_roots: settings.read_dirs === undefined,
    ...settings,
  };
}

export function defaultConfig(): Config {
  return {
    temp_dir: defaultTempDir(),
    read_dirs: isRoot(startFolder()) ? [] : [startFolder()],
    host_roots: true,
    risk_level_overrides: {},
    document_ttl: 1800,
    max_documents: 50,
    approval: "token",
    font_dirs: [],
    ocr_dirs: [],
    signing_identities: {},
    trust_roots: [],
    network_timeout: 30,
  };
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
    const isData = /^[[{]/.test(text);
    // The one that hosts set most is any text, so it need not wait for the schema.
    if (key === "temp_dir" && text && !isData) {
      settings.temp_dir = absolutePath(text);
      continue;
    }
    const value = isData
      ? await parseData(text, name)
      : LIST_KEYS.includes(key)
      ? text.split(",").map((item) => item.trim()).filter(Boolean)
      : text;
    Object.assign(settings, await check({ [key]: value }, startFolder(), name));
  }
  return settings;
}

/** The schema loads only where something is set. */
async function check(values: Record<string, unknown>, base: string, origin: string): Promise<Settings> {
  return (await import("./settings.ts")).checkSettings(values, base, origin);
}
