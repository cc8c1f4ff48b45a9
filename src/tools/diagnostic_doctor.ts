import * as z from "zod";
import { VERSION } from "../base/version.ts";
import { strings } from "../executor/result_fields.ts";
import { defineTool } from "../executor/tool.ts";
import { hasAsset } from "../host/assets.ts";
import { fileInfo } from "../host/files.ts";
import { grantedFolders } from "../host/grants.ts";
import { isGranted, isRoot, realPath } from "../host/paths.ts";
import { runtimeVersion } from "../host/process.ts";

const KEY_ASSETS = ["pdfium.wasm", "harfbuzz.wasm", "harfbuzz-subset.wasm", "fonts/Arimo-Regular.ttf"];

export const diagnosticDoctor = defineTool({
  name: "diagnostic_doctor",
  tier: "core",
  risk: "safe",
  description: "Check this server's health and folders.",
  input: () => ({}),
  result: () => ({
    status: z.enum(["ok", "warning", "error"]),
    version: z.string(),
    runtime: z.string(),
    granted_read: strings(),
    granted_write: strings(),
    temp_dir: z.string(),
    read_dirs: strings(),
    host_roots: strings(),
    approval: z.string(),
    documents: z.int(),
  }),
  run(_args, { config, status, warn }) {
    const { read, write } = grantedFolders();
    const { documents, warnings, roots } = status();
    const errors = KEY_ASSETS.filter((name) => !hasAsset(name)).map((name) => `${name} is missing; install again`);
    if (!isGranted("write", realPath(config.temp_dir))) errors.push(`temp_dir ${config.temp_dir} cannot be written`);

    const cautions = [...warnings];
    if ([...read, ...write].some(isRoot)) cautions.push("the whole disk is granted; start in a narrower folder");
    if ((fileInfo(config.temp_dir)?.mode ?? 0) & 0o002) {
      cautions.push(`every user can write in temp_dir ${config.temp_dir}; give the server a folder of its own`);
    }
    [...errors, ...cautions].forEach(warn);
    return {
      data: {
        status: errors.length ? "error" as const : cautions.length ? "warning" as const : "ok" as const,
        version: VERSION,
        runtime: runtimeVersion(),
        granted_read: read,
        granted_write: write,
        temp_dir: config.temp_dir,
        read_dirs: config.read_dirs,
        host_roots: roots,
        approval: config.approval,
        documents,
        warnings: [],
      },
    };
  },
});
