import { Failure } from "../base/failure.ts";
import type { Config } from "./config.ts";
import { fileInfo } from "./files.ts";
import { grantedFolders, keepOnlyGrantsFor } from "./grants.ts";
import { absolutePath, isGranted, isRoot, realPath } from "./paths.ts";

/** Gives up the grants for reading that are not needed. Without `roots`, the host has none and never will. */
export type NarrowReading = (roots?: string[]) => void;

/**
 * Checks that the flags reach every configured path, and gives up the grants for writing that are not needed. Those for
 * reading wait for the host's roots, since a grant cannot be had back.
 */
export function confine(config: Config): NarrowReading {
  const identities = Object.values(config.signing_identities).flatMap((
    { certificate, key },
  ) => [certificate ?? [], key]);
  const { read_dirs, font_dirs, ocr_dirs, trust_roots } = config;
  const inputs = { read_dirs, font_dirs, ocr_dirs, trust_roots, signing_identities: identities.flat() };

  const write = reach("temp_dir", "write", config.temp_dir);
  if (fileInfo(config.temp_dir)?.isDirectory === false) {
    throw new Failure(`temp_dir: ${config.temp_dir} is not a folder`);
  }
  const read = Object.entries(inputs).flatMap(([key, paths]) =>
    paths.flatMap((path) => {
      const forms = reach(key, "read", path);
      if (!fileInfo(path)) throw new Failure(`${key}: ${path} does not exist`);
      return forms;
    })
  );
  read.push(...reach("temp_dir", "read", config.temp_dir));
  keepOnlyGrantsFor("write", write);
  return (roots) => {
    // The host may name other roots later; that is worth keeping a folder for, but not a whole disk.
    const forLater = roots ? grantedFolders().read.filter((folder) => !isRoot(folder)) : [];
    keepOnlyGrantsFor("read", [...read, ...roots?.filter((root) => isGranted("read", root)) ?? [], ...forLater]);
  };
}

/** The path as written and where it leads: Deno checks the one, and we use the other. */
function reach(key: string, access: "read" | "write", path: string): string[] {
  const real = realPath(absolutePath(path));
  if (isGranted(access, real)) return [path, real];
  throw new Failure(
    `${key}: ${real} is outside the folders that this program may ${access}`,
    "start the server in a parent folder of it: nextpdf mcp --print-config --dir FOLDER",
  );
}
