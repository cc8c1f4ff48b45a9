import { Failure, failureAt } from "../base/failure.ts";
import type { Config } from "./config.ts";
import { fileInfo, makeFolder } from "./files.ts";
import { keepOnlyGrantsFor } from "./grants.ts";
import { absolutePath, isGranted, realPath } from "./paths.ts";

/** Checks that the flags reach every configured path, makes `temp_dir`, and gives up the grants not needed. */
export function confine(config: Config): void {
  const identities = Object.values(config.signing_identities).flatMap((
    { certificate, key },
  ) => [certificate ?? [], key]);
  const { read_dirs, font_dirs, trust_roots } = config;
  const inputs = { read_dirs, font_dirs, trust_roots, signing_identities: identities.flat() };

  const write = reach("temp_dir", "write", config.temp_dir);
  const read = Object.entries(inputs).flatMap(([key, paths]) =>
    paths.flatMap((path) => {
      const forms = reach(key, "read", path);
      if (!fileInfo(path)) throw new Failure(`${key}: ${path} does not exist`);
      return forms;
    })
  );
  try {
    makeFolder(config.temp_dir, 0o700);
  } catch (error) {
    throw failureAt("temp_dir", error);
  }
  keepOnlyGrantsFor({ read: [...read, ...reach("temp_dir", "read", config.temp_dir)], write });
}

/** The path as written and where it leads: Deno checks the one, and we use the other. */
function reach(key: string, access: "read" | "write", path: string): string[] {
  const real = realPath(absolutePath(path));
  if (isGranted(access, real)) return [path, real];
  throw new Failure(
    `${key}: ${real} is outside the folders that this program may ${access}`,
    "start the server in a parent folder of it (nextpdf mcp --print-config --dir FOLDER), " +
      `or rebuild with that folder: deno task compile --allow-${access}=FOLDERS`,
  );
}
