// The files that a document and its sheets name. Each goes through the path policy, and none is fetched.
import { Failure, quote } from "../../base/failure.ts";
import { dirname, isAbsolute, join, sep } from "../../base/path.ts";
import type { Loader } from "../../css/mod.ts";
import { Source } from "../../executor/fields.ts";
import type { Context } from "../../executor/tool.ts";
import { percentDecoded } from "../../model/link_target.ts";

/** `folder` is the document's. */
export function fileReader(context: Context, folder = "."): Loader["read"] {
  const readPath = (url: string, base: string | undefined): ReturnType<Loader["read"]> => {
    // In a URL a space is often written %20.
    const typed = percentDecoded(url.replace(/^file:\/\/(localhost)?(\/(?=[a-z]:))?/i, ""));
    const path = isAbsolute(typed) ? typed : join(base === undefined ? folder : dirname(base), typed);
    return { path, bytes: context.file(new Source(path === "-" ? `.${sep}-` : path)).bytes };
  };
  return (given, base) => {
    const url = given.trim();
    if (/^data:/i.test(url)) {
      const { bytes, name } = context.file(new Source(url));
      return { bytes, path: name };
    }
    if (/^(\/\/|(?!file:)[a-z][a-z\d+.-]+:)/i.test(url)) {
      throw new Failure(`${quote(url)} is not fetched: nextpdf has no network`);
    }
    const bare = url.replace(/[?#].*/s, "");
    if (bare === url || !bare) return readPath(url, base);
    // A query or a fragment is most often no part of the file's name.
    try {
      return readPath(bare, base);
    } catch (error) {
      try {
        return readPath(url, base);
      } catch {
        throw error;
      }
    }
  };
}
