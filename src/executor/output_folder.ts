import { Failure } from "../base/failure.ts";
import { dirname, join, parse } from "../base/path.ts";
import { fileInfo } from "../host/files.ts";
import type { Destination, PathPolicy } from "./path_policy.ts";
import type { OutputFile } from "./tool.ts";

/** Where a call's files go. */
export interface OutputFolder {
  path: string;
  exists: boolean;
  isHeld?: boolean;
  /** Gives each file's path and size, with what its tool says of it. */
  write(files: readonly OutputFile[]): Promise<Record<string, unknown>[]>;
}

/** Each file answers to the policy by itself, and must lie in the folder whatever links are there. */
export function outputFolderOf(paths: PathPolicy, typed: string): OutputFolder {
  if (typed === "-") throw new Failure("several files cannot go to stdout", "name a folder");
  const probe = paths.destination(join(typed, `.nextpdf-${crypto.randomUUID()}`)), path = dirname(probe.path);
  if (fileInfo(path)?.isDirectory === false) {
    throw new Failure(`cannot write into ${typed}: it is a file`, "name a folder");
  }

  function destinationOf({ name, neverReplaces }: OutputFile, taken: Set<string>): Destination {
    const { name: stem, ext } = parse(name);
    let free = name;
    // Many file systems ignore case.
    for (let n = 2; taken.has(free.toLowerCase()) || (neverReplaces && fileInfo(join(path, free))); n++) {
      free = `${stem}-${n}${ext}`;
    }
    taken.add(free.toLowerCase());
    const destination = paths.destination(join(path, free));
    if (dirname(destination.path) !== path) {
      throw new Failure(`cannot write ${join(path, free)}: it is a link out of the folder`);
    }
    return destination;
  }

  return {
    path,
    exists: fileInfo(path) !== undefined,
    isHeld: probe.isHeld,
    async write(files) {
      const taken = new Set<string>(), destinations = files.map((file) => destinationOf(file, taken));
      for (const [i, { bytes }] of files.entries()) await destinations[i].write(bytes);
      return files.map(({ bytes, about }, i) => ({ path: destinations[i].path, file_size: bytes.length, ...about }));
    },
  };
}
