import markdownIt, { type StateCore } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import footnotes from "markdown-it-footnote";
import { html } from "parse5";
import { lazy } from "../base/lazy.ts";
import { LIMITS } from "../base/limits.ts";
import { alerts } from "./alerts.ts";
import { attribute, createElement, type Element, forEachElement, isElement, parseHtml, setChildren } from "./dom.ts";
import { emoji, type EmojiCodes } from "./emoji.ts";
import { gatherNotes } from "./gather_notes.ts";
import { labels } from "./labels.ts";
import { maths } from "./maths.ts";
import { shortRows } from "./short_rows.ts";

const DIRECTIVES: [RegExp, string][] = [
  [/^\\(newpage|pagebreak)$/, "<!-- pagebreak -->"],
  [/^(\[\[_?toc_?\]\]|\[toc\])$/i, "<!-- toc -->"],
];
const LONGEST_ADDRESS = 2000;
const TAGS = new Set<string>([
  ...Object.values(html.TAG_NAMES),
  ..."abbr bdi cite del dfn ins kbd mark picture q samp time video".split(" "),
]);
const NEED_NO_END = new Set("br hr wbr p li dt dd tr td th thead tbody tfoot col colgroup caption center".split(" "));

type Environment = {
  warn(message: string): void;
  closed: Set<string>;
  emoji?: EmojiCodes;
  footnotes?: { refs?: Record<string, number> };
};

/** Markdown goes by way of HTML, so that the HTML within it means what it does on GitHub. */
export function parseMarkdown(markdown: string, warn: Environment["warn"], emoji?: EmojiCodes): Element {
  const closed = new Set(markdown.matchAll(/<\/([a-z]\w*)/gi).map(([, name]) => name.toLowerCase()));
  const environment: Environment = { warn, closed, emoji };
  const rendered = parser().render(markdown, environment);
  for (const [label, id] of Object.entries(environment.footnotes?.refs ?? {})) {
    if (id < 0) warn(`the footnote [^${label.slice(1)}] is never cited, so it is left out`);
  }
  const root = parseHtml(`<!doctype html><body>${rendered}`);
  if (environment.footnotes) setNotesAside(root);
  return root;
}

/** Footnotes wait after the body, in a hidden section, until they are cited. */
function setNotesAside(root: Element): void {
  const notes: Element[] = [];
  const isNote = (node: Element["childNodes"][number]): node is Element =>
    isElement(node) && attribute(node, "data-note") !== undefined;
  forEachElement(root, (element) => {
    if (!element.childNodes.some(isNote)) return;
    for (const note of element.childNodes.filter(isNote)) notes.push(note);
    element.childNodes = element.childNodes.filter((node) => !isNote(node));
  });
  setChildren(root, [...root.childNodes, createElement("section", { hidden: "" }, notes)]);
}

const parser = lazy(() => {
  // Past its own nesting limit the parser drops text silently, so that limit lies beyond the one that is reported.
  const md = markdownIt({ html: true, linkify: true, maxNesting: LIMITS.nesting + 10 }).use(cjkFriendly).use(footnotes)
    .use(gatherNotes).use(shortRows).use(maths).use(labels).use(alerts).use(emoji);
  // `README.md` is no address, but what starts with `www.` is.
  md.linkify.set({ fuzzyLink: false }).add("www.", {
    validate: (text, at) => text.slice(at, at + LONGEST_ADDRESS).match(/^[\w-]+\.[^\s<]*[\w/]/)?.[0].length ?? 0,
  });
  // Targets are checked and encoded once they are read back from the HTML.
  md.normalizeLink = md.normalizeLinkText = (link) => link;
  md.validateLink = () => true;
  md.core.ruler.after("block", "directives", readDirectives);
  md.core.ruler.after("block", "wide_rows", warnOfWideRows);
  md.renderer.rules.html_inline = md.renderer.rules.html_block = (tokens, at, _, env) =>
    tokens[at].content.replace(
      /<(?=\/?([a-z][\w-]*)([>,]?))/gi,
      (bracket, name, next) => isTag(name.toLowerCase(), next, (env as Environment).closed) ? bracket : "&lt;",
    );
  return md;
});

/** In `List<String>`, `Promise<Object>` or "the <title> tag" the author meant text; a browser would swallow it. */
function isTag(name: string, next: string, closed: Set<string>): boolean {
  const isClosed = closed.has(name) || (name === "option" && closed.has("select"));
  return TAGS.has(name) && (!next || isClosed || NEED_NO_END.has(name));
}

/** Task boxes, page breaks and the place of the contents. */
function readDirectives({ tokens }: StateCore): void {
  for (const [at, token] of tokens.entries()) {
    if (token.type !== "inline" || tokens[at - 1].type !== "paragraph_open") continue;
    token.content = DIRECTIVES.find(([pattern]) => pattern.test(token.content))?.[1] ?? token.content;
    if (tokens[at - 2]?.type !== "list_item_open") continue;
    token.content = token.content.replace(
      /^\[([ xX])\](?=\s|$)/,
      (_, mark) => `<input type="checkbox"${mark === " " ? "" : " checked"}>`,
    );
  }
}

/** GFM drops the cells of a row that outnumber the header's. */
function warnOfWideRows({ tokens, src, env }: StateCore): void {
  const lines = lazy(() => src.split("\n"));
  for (const [at, { type, map }] of tokens.entries()) {
    if (type !== "tr_open" || !map) continue;
    let kept = 0;
    while (tokens[at + 1 + 3 * kept].type !== "tr_close") kept++;
    const typed = lines()[map[0]].replace(/^[\s>]*\|?/, "").split(/(?<!\\)\|/);
    if (typed.slice(kept).some((cell) => cell.trim())) {
      (env as Environment).warn(
        `line ${
          map[0] + 1
        } has more cells than its table's header, and the rest are left out; write a | in text as \\|`,
      );
    }
  }
}
