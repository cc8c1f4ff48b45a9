import { Failure, quote } from "../base/failure.ts";
import { dirname, isAbsolute, relative } from "../base/path.ts";
import { unshield } from "../model/shield.ts";
import { type Theme, THEMES } from "../model/style.ts";
import type { Look } from "./look.ts";

/** The sheets that front matter names, as paths from the document's folder. */
export function sheetsIn({ css = [] }: Look, name: string): string[] {
  const paths = [css].flat();
  if (paths.every((path) => typeof path === "string" && !path.includes("{"))) return (paths as string[]).map(unshield);
  throw new Failure(`${name}: css is ${quote(css)}`, "name a file or a list of files; rules go in a <style> element");
}

/** A path that was typed on the command line, as the document at `path` would name it. */
export function seenFrom(path: string, typed: string): string {
  return isAbsolute(typed) ? typed : relative(dirname(path), typed);
}

/** One sheet that imports them all, so that each keeps its own name, lines and folder. */
export function importsOf(paths: string[]): string {
  return paths.map((path) => `@import "${path.replace(/[%?#"\\\n]|:(?![\\/])/g, encodeURIComponent)}";`).join("");
}

/** A page that was asked for by name wins over the sheets' own. */
export function pageOverrides({ page, orientation, margins }: Look): string {
  const rules = [(page ?? orientation) !== undefined && "size: auto", margins !== undefined && "margin: revert"];
  return rules.map((rule) => rule ? `@page { ${rule} !important }` : "").join("");
}

export function mayHoldSheet(markup: string): boolean {
  return /<(style|link)\b/i.test(markup);
}

export function themeIn({ theme }: Look): Theme | undefined {
  const found = THEMES.find((known) => known === String(theme).toLowerCase());
  if (found || theme === undefined) return found;
  throw new Failure(`theme is ${quote(theme)}`, `use ${THEMES.join(" or ")}`);
}
