import { Failure, messageOf, PolicyFailure } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import type { Output } from "../base/output.ts";
import type { Config } from "../host/config.ts";
import { fileInfo, listPdfs, makeFolder, readFile, writeRealFile } from "../host/files.ts";
import { absolutePath, grantedPath, isGranted, isInside, realPath, startFolder } from "../host/paths.ts";
import { readStdin, writeStdout } from "../host/stdio.ts";
import type { InputFile } from "./tool.ts";

export interface Destination {
  path: string;
  overwrites: boolean;
  /** Whether what is written waits for the end of the command. */
  isHeld?: boolean;
  write(output: Output): Promise<void> | void;
}

/** Which files a front end lets a call name. */
export interface PathPolicy {
  /** The host's folders that may be read, besides the configured ones. */
  roots?: string[];
  /** Every folder that may be read; for a command, the one that it was started in. */
  folders(): string[];
  exists(path: string): boolean;
  /** Undefined unless the path is a folder that may be read. */
  pdfsIn(path: string): string[] | undefined;
  read(path: string): InputFile;
  destination(path: string): Destination;
}

const stdin = lazy(readStdin);

/** A person typed these paths, so they answer to the permission flags alone. `-` is stdin or stdout. */
export const COMMAND_PATHS: PathPolicy = {
  folders: () => [startFolder()],
  exists: (path) => fileInfo(path) !== undefined,
  pdfsIn: (path) => fileInfo(path)?.isDirectory ? listPdfs(path) : undefined,
  read: (path) =>
    path === "-"
      ? { bytes: stdin(), name: "standard input" }
      : { bytes: readFile(path), name: path, path: absolutePath(path) },
  destination: (path) =>
    path === "-" ? { path, overwrites: false, write: writeStdout } : fileDestination(grantedPath("write", path)),
};

/** What an MCP host adds to the server's policy. */
export interface HostFolders {
  /** Real paths, whether or not the flags reach them. */
  roots: string[];
  /** Told of a path that is in none of the folders. */
  onMiss?(): void;
}

/**
 * An agent chose these paths: it writes under `temp_dir`, reads there, in `read_dirs` and in the host's roots, and
 * never meets a key. Links in the configured folders are resolved once, at the start.
 */
export function serverPaths(config: Config): (host: HostFolders) => PathPolicy {
  const [tempDir, ...readDirs] = [config.temp_dir, ...config.read_dirs].map((folder) => realPath(folder));
  return (host) => confinedPaths(config, tempDir, readDirs, host);
}

function confinedPaths(config: Config, tempDir: string, readDirs: string[], host: HostFolders): PathPolicy {
  const roots = host.roots.filter((root) => isGranted("read", root));
  const readable = [...new Set([tempDir, ...readDirs, ...roots])];
  const keys = Object.values(config.signing_identities).map((identity) => identity.key);
  const isKey = (path: string): boolean => keys.some((key) => isSameFile(key, path));
  const isReadable = (path: string): boolean => readable.some((folder) => isInside(path, folder));

  /** A relative path may mean the start folder, as a person thinks, or `temp_dir`, where an earlier call wrote it. */
  const locate = (path: string): string => {
    const places = [absolutePath(path), ...readable.map((folder) => absolutePath(path, folder))].map((place) =>
      realPath(place)
    );
    const found = places.find((place) => isReadable(place) && fileInfo(place));
    if (!found) host.onMiss?.();
    return found ?? places[0];
  };

  return {
    roots,
    exists: (path) => isReadable(locate(path)) && fileInfo(locate(path)) !== undefined,
    folders: () => readable,
    pdfsIn(path: string): string[] | undefined {
      const real = locate(path);
      if (!isReadable(real) || !fileInfo(real)?.isDirectory) return undefined;
      return listPdfs(real).filter((file) => isReadable(realPath(file)));
    },
    read(path: string): InputFile {
      const real = locate(path);
      if (!isReadable(real)) {
        const offered = host.roots.find((root) => isInside(real, root));
        throw new PolicyFailure(
          `Input path rejected by security policy: ${path}`,
          `use a file under ${readable.join(" or ")}, or pass its content as a data: URI` +
            (offered ? `; to read the host's root ${offered}, the server must be started in it` : ""),
        );
      }
      if (isKey(real)) {
        throw new PolicyFailure(`Input path rejected by security policy: ${path} is a signing identity's key`);
      }
      // Opening a named pipe would block the server for good.
      if (fileInfo(real)?.isFile === false) throw new Failure(`cannot read ${path}: it is not a regular file`);
      return { bytes: readFile(real), name: path, path: real };
    },
    destination(path: string): Destination {
      const real = realPath(absolutePath(path, tempDir));
      if (real === tempDir || !isInside(real, tempDir) || isKey(real)) {
        throw new PolicyFailure(
          `Output path rejected by security policy: ${path}`,
          `write under ${tempDir}; a relative path is taken from there`,
        );
      }
      const file = fileDestination(real);
      return {
        ...file,
        write(output: Output): Promise<void> | void {
          makeTempDir(tempDir);
          return file.write(output);
        },
      };
    },
  };
}

/** Not before it is needed: a host may start the server where nothing can be made, as in Windows' System32. */
function makeTempDir(path: string): void {
  try {
    makeFolder(path, 0o700);
  } catch (error) {
    throw new Failure(
      `temp_dir: ${messageOf(error)}`,
      "have the host start the server in a folder of your own: nextpdf mcp --print-config --dir FOLDER",
    );
  }
}

function fileDestination(path: string): Destination {
  const existing = fileInfo(path);
  if (existing?.isDirectory) throw new Failure(`cannot write ${path}: it is a folder`, "add a file name");
  return { path, overwrites: existing !== undefined, write: (output) => writeRealFile(path, output) };
}

/** By inode too, so that neither a hard link nor another letter case hides a file. */
function isSameFile(a: string, b: string): boolean {
  const [first, second] = [fileInfo(a), fileInfo(b)];
  return realPath(a) === b || (!!first?.ino && first.ino === second?.ino && first.dev === second.dev);
}
