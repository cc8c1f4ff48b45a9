import { Failure } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { basename, dirname, isAbsolute, join, parse, relative, resolve, sep } from "../base/path.ts";
import { environment } from "./environment.ts";

const MAX_LINKS = 40;

export const startFolder: () => string = lazy(() => Deno.cwd());

export function isRoot(path: string): boolean {
  return parse(path).root === path;
}

export function isInside(path: string, folder: string): boolean {
  const rest = relative(folder, path);
  return rest !== ".." && !rest.startsWith(`..${sep}`) && !isAbsolute(rest);
}

export function isGranted(name: "read" | "write", path: string): boolean {
  return Deno.permissions.querySync({ name, path }).state === "granted";
}

/** Hosts and configuration files pass `~` on unexpanded. */
export function absolutePath(path: string, base: string = startFolder()): string {
  if (path.includes("\0")) throw new Failure("a path cannot contain a NUL character");
  const home = /^~([/\\]|$)/.test(path) && (environment("HOME") ?? environment("USERPROFILE"));
  return home ? join(home, path.slice(1)) : resolve(base, path);
}

/**
 * Where an absolute path really leads, whether or not its end exists yet. Deno checks permissions on a path as
 * written, so without this a link would lead out of an allowed folder.
 */
export function realPath(path: string, links = 0): string {
  if (isRoot(path) || !isGranted("read", path)) return path;
  const entry = orUndefined(() => Deno.lstatSync(path));
  const real = entry && orUndefined(() => Deno.realPathSync(path));
  if (real) return real;
  const parent = realPath(dirname(path), links);
  if (!entry?.isSymlink) return join(parent, basename(path));
  if (links >= MAX_LINKS) throw new Failure(`${path} is a loop of links`);
  return realPath(resolve(parent, Deno.readLinkSync(path)), links + 1);
}

export function orUndefined<T>(look: () => T): T | undefined {
  // Most of the cost of finding a file missing is the stack of an error that no one reads.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return look();
  } catch {
    return undefined;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The real path, once it is known to lie within the program's permission flags. */
export function grantedPath(access: "read" | "write", path: string): string {
  const real = realPath(absolutePath(path));
  if (isGranted(access, real)) return real;
  const shown = real === absolutePath(path) ? path : `${path} (a link to ${real})`;
  throw new Failure(
    `${shown} is outside the folders that this program may ${access}`,
    `start nextpdf in a parent folder of it, or use - for ${access === "read" ? "stdin" : "stdout"}`,
  );
}
