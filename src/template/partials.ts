// The files that `include`, `render` and `layout` name.
import type { FS } from "liquidjs";
import { Failure, PolicyFailure, quote } from "../base/failure.ts";
import { dirname, extname, isAbsolute, join, sep } from "../base/path.ts";

export interface Partials {
  /** The template's own. */
  folder: string;
  /** Tried for a name that has none, before `.liquid`. */
  extension?: string;
  /** Under the front end's path policy. */
  read(path: string): string;
}

/**
 * A name is taken from the template's folder; one that starts with `./` or `../`, from that of the file it is in.
 * `names` has the template's name under its text, and gains each file that is read.
 */
export function partialFiles(names: Map<string, string>, { folder, extension = "", read }: Partials): FS {
  const readFileSync = (path: string): string => {
    const failures: unknown[] = [];
    for (const ending of extname(path) ? [""] : [extension, ".liquid", ""]) {
      try {
        const text = read(path + ending);
        if (!names.has(text)) names.set(text, path + ending);
        return text;
      } catch (error) {
        if (error instanceof PolicyFailure) throw error;
        failures.push(error);
      }
    }
    throw failures[0];
  };
  return {
    resolve(from, name): string {
      // Data may choose among the template's files, but a record must not reach for others.
      const leaves = isAbsolute(name) || name.split(/[/\\]/).includes("..");
      if (leaves && !names.keys().some((text) => text.includes(name))) {
        throw new Failure(`${quote(name)} comes from the data, and leads out of the template's folder`);
      }
      const path = isAbsolute(name) ? name : join(from || folder, name);
      return path === "-" ? `.${sep}-` : path;
    },
    dirname,
    sep,
    // Reading says why a file cannot be had, which Liquid's own search would not.
    existsSync: () => true,
    exists: () => Promise.resolve(true),
    readFileSync,
    readFile: (path) => Promise.resolve(readFileSync(path)),
  };
}
