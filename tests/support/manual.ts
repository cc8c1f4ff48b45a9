// The manual's pages, and the commands that they show.
import { join } from "node:path";
import { ROOT } from "./program.ts";

/** Paths from the root, the README first. */
export const MANUAL = [
  "README.md",
  ...[...Deno.readDirSync(join(ROOT, "docs"))].map(({ name }) => `docs/${name}`).filter((page) => page.endsWith(".md"))
    .sort(),
];

const FENCE = /^(`{3,})(\w*).*\n([^]*?)^\1$/gm;

/** The contents of a page's code blocks in one language. */
export function blocksOf(page, language) {
  const fences = [...Deno.readTextFileSync(join(ROOT, page)).matchAll(FENCE)];
  return fences.filter((fence) => fence[2] === language).map((fence) => fence[3]);
}

/** The code within a page's sentences and tables. */
function spansOf(page) {
  const prose = Deno.readTextFileSync(join(ROOT, page)).replace(FENCE, "");
  return [...prose.matchAll(/(?<!`)(`+)(?!`)(.+?)\1(?!`)/g)].map((span) => span[2].replaceAll("\\|", "|"));
}

const COMMAND = /^([^:]* |.*\| )?(nextpdf(-net)?|deno task) |^(weasyprint|wkhtmltopdf|ocrmypdf|pdftk|qpdf) /;

/** Each is a list of command lines: a shell block, or one command that stands in the text. */
export function scriptsOf(page) {
  const blocks = blocksOf(page, "sh").map((block) =>
    block.replace(/ *\\\n */g, " ").replace(/ +# .*/g, "").split("\n").filter(Boolean)
  );
  // The usage lines of commands.md are made from the commands' own declarations.
  const spans = spansOf(page).filter((span) => COMMAND.test(span) && !span.endsWith("[OPTIONS]"));
  return [...blocks, ...spans.map((span) => [span])];
}
