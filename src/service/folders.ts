import { Failure } from "../base/failure.ts";
import type { Config } from "../host/config.ts";
import { confine } from "../host/confine.ts";
import { fileInfo, makeFolder } from "../host/files.ts";
import { grantedPath, isInside } from "../host/paths.ts";
import type { Setup } from "./task.ts";

/**
 * Checks the folders that clients are given, and gives up the permission flags that the server does not need.
 * `secrets` are the paths of the keys file and the TLS key.
 */
export function openFolders(
  config: Config,
  typed: { read: string[]; write?: string },
  secrets: string[],
): Pick<Setup, "readDirs" | "writeDir"> {
  const readDirs = typed.read.map((folder) => grantedPath("read", folder));
  const writeDir = typed.write === undefined ? undefined : grantedPath("write", typed.write);
  const hidden = secrets.filter((path) => path !== "-").map((path) => grantedPath("read", path));
  for (const folder of readDirs) {
    if (!fileInfo(folder)?.isDirectory) throw new Failure(`--read-dir: ${folder} is not a folder`);
    const shown = [...hidden, writeDir].find((path) => path && isInside(path, folder));
    if (shown || (writeDir && isInside(folder, writeDir))) {
      throw new Failure(
        `--read-dir ${folder} would let every key read ${shown ?? `part of ${writeDir}`}`,
        "keep the two apart",
      );
    }
  }
  if (writeDir) makeFolder(writeDir, 0o700);
  confine({ ...config, read_dirs: [...readDirs, ...hidden], temp_dir: writeDir ?? config.temp_dir })();
  return { readDirs, writeDir };
}
