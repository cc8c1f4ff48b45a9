// The manual's pages, and the commands that they show.
import { join } from "node:path";
import { ROOT } from "./program.ts";

/** Paths from the root, the README first. */
export const MANUAL = [
  "README.md",
  ...[...Deno.readDirSync(join(ROOT, "docs"))].map(({ name }) => `docs/${name}`).filter((page) => page.endsWith(".md"))
    .sort(),
];
