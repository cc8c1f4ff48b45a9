// `node:path`, whose POSIX half comes as a package: a run's first `node:` import costs half of what Deno's own start does.
import type * as NodePath from "node:path";
import posix from "path-browserify";

const path: typeof NodePath = import.meta.dirname?.startsWith("/") ? posix : await import("node:path");

export const { basename, dirname, extname, isAbsolute, join, normalize, parse, relative, resolve, sep } = path;
