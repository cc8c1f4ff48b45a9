import { Failure } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import type { Config } from "../host/config.ts";
import { fileInfo, readFile, writeRealFile } from "../host/files.ts";
import { absolutePath, grantedPath, isInside, realPath } from "../host/paths.ts";
import { readStdin, writeStdout } from "../host/stdio.ts";
import type { InputFile } from "./tool.ts";

export interface Destination {
  path: string;
  overwrites: boolean;
  /** Whether what is written waits for the end of the command. */
  isHeld?: boolean;
  write(bytes: Uint8Array): Promise<void> | void;
}

/** Which files a front end lets a call name. */
export interface PathPolicy {
  exists(path: string): boolean;
  read(path: string): InputFile;
  destination(path: string): Destination;
}

const stdin = lazy(readStdin);

/** A person typed these paths, so they answer to the permission flags alone. `-` is stdin or stdout. */
export const COMMAND_PATHS: PathPolicy = {
  exists: (path) => fileInfo(path) !== undefined,
  read: (path) =>
    path === "-"
      ? { bytes: stdin(), name: "standard input" }
      : { bytes: readFile(path), name: path, path: absolutePath(path) },
  destination: (path) =>
    path === "-" ? { path, overwrites: false, write: writeStdout } : fileDestination(grantedPath("write", path)),
};

/** An agent chose these paths: it writes under `temp_dir`, reads there and in `read_dirs`, and never meets a key. */
export function serverPaths(config: Config): PathPolicy {
  const tempDir = realPath(config.temp_dir);
  const readable = [tempDir, ...config.read_dirs.map((folder) => realPath(folder))];
  const keys = Object.values(config.signing_identities).map((identity) => identity.key);
  const isKey = (path: string): boolean => keys.some((key) => isSameFile(key, path));
  const isReadable = (path: string): boolean => readable.some((folder) => isInside(path, folder));

  /** A relative path may mean the start folder, as a person thinks, or `temp_dir`, where an earlier call wrote it. */
  const locate = (path: string): string => {
    const places = [absolutePath(path), ...readable.map((folder) => absolutePath(path, folder))].map((place) =>
      realPath(place)
    );
    return places.find((place) => isReadable(place) && fileInfo(place)) ?? places[0];
  };

  return {
    exists: (path) => isReadable(locate(path)) && fileInfo(locate(path)) !== undefined,
    read(path: string): InputFile {
      const real = locate(path);
      if (!isReadable(real)) {
        throw new Failure(
          `Input path rejected by security policy: ${path}`,
          `use a file under ${readable.join(" or ")}, or pass its content as a data: URI`,
        );
      }
      if (isKey(real)) throw new Failure(`Input path rejected by security policy: ${path} is a signing identity's key`);
      // Opening a named pipe would block the server for good.
      if (fileInfo(real)?.isFile === false) throw new Failure(`cannot read ${path}: it is not a regular file`);
      return { bytes: readFile(real), name: path, path: real };
    },
    destination(path: string): Destination {
      const real = realPath(absolutePath(path, tempDir));
      if (real === tempDir || !isInside(real, tempDir) || isKey(real)) {
        throw new Failure(
          `Output path rejected by security policy: ${path}`,
          `write under ${tempDir}; a relative path is taken from there`,
        );
      }
      return fileDestination(real);
    },
  };
}

function fileDestination(path: string): Destination {
  const existing = fileInfo(path);
  if (existing?.isDirectory) throw new Failure(`cannot write ${path}: it is a folder`, "add a file name");
  return { path, overwrites: existing !== undefined, write: (bytes) => writeRealFile(path, bytes) };
}

/** By inode too, so that neither a hard link nor another letter case hides a file. */
function isSameFile(a: string, b: string): boolean {
  const [first, second] = [fileInfo(a), fileInfo(b)];
  return realPath(a) === b || (!!first?.ino && first.ino === second?.ino && first.dev === second.dev);
}
