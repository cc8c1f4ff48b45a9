import { commentLines, type QuotingComment } from "../model/comment.ts";
import type { Segment } from "../model/segment.ts";
import { listMarkerOf } from "./list_marker.ts";

/** Stands on both sides of words that are struck out. A noncharacter, so no text has it. */
export const STRIKE = "\ufdef";

type Content = Omit<Segment, "blocks">;

/** Escapes only what would otherwise be read as markup, so that the text stays easy to read. */
function inline(text: string): string {
  return text.replace(
    /[`*]|\\(?=[!-/:-@[-`{-~])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[a-z/!?])|&(?=#?\w+;)|\](?=[(:])|~(?=~)/giu,
    "\\$&",
  ).replaceAll(STRIKE, "~~");
}

function paragraph(text: string, indent = ""): string {
  const guard = (line: string): string =>
    line.replace(/^(?:#+(?= |$)|>|[-+](?= )|[-=]+$)/, "\\$&").replace(/^(\d+)([.)] )/, "$1\\$2");
  return inline(text).split("\n").map(guard).join(`  \n${indent}`);
}

function listItem({ text, level = 1 }: Content): string {
  const marker = listMarkerOf(text)!, indent = "    ".repeat(level - 1);
  const number = /^\d+(?=[.)] )/.exec(marker.text)?.[0];
  // Markdown numbers with digits only; any other numbering stays in the text.
  const rest = marker.ordered && !number ? text : text.slice(marker.text.length);
  const box = { "☐": "[ ] ", "☑": "[x] ", "☒": "[x] " }[marker.text[0]] ?? "";
  return `${indent}${number ? `${number}.` : "-"} ${box}${paragraph(rest, `${indent}    `)}`;
}

function table(cells: string[][]): string {
  const [head, ...body] = cells.map((row) => row.map((cell) => inline(cell).replaceAll("|", "\\|")));
  return [head, head.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function code(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

function markdownOf(segment: Content): string {
  switch (segment.type) {
    case "heading":
      return `${"#".repeat(segment.level!)} ${inline(segment.text)}`;
    case "list_item":
      return listItem(segment);
    case "table":
      return table(segment.cells!);
    case "code":
      return code(segment.text);
    case "figure":
      return segment.picture
        ? `![Figure](${encodeURIComponent(segment.picture).replace(/[()]/g, (char) => char === "(" ? "%28" : "%29")})`
        : "<!-- figure -->";
    default:
      return paragraph(segment.text);
  }
}

/** A quotation, with the replies one level in. */
function comment(comment: QuotingComment): string {
  const [first, ...replies] = commentLines(comment).map(inline);
  return [`> **Comment:** ${first}`, ...replies.map((reply) => `> > ${reply}`)].join("\n>\n");
}

/** Leaves out running headers and footers. */
export function toMarkdown(segments: readonly Content[]): string {
  const body = segments.filter(({ running }) => !running);
  return body.map((segment, i) => {
    const tight = segment.type === "list_item" && body[i - 1]?.type === "list_item" && !body[i - 1].comments?.length;
    return (i === 0 ? "" : tight ? "\n" : "\n\n") +
      [markdownOf(segment), ...segment.comments?.map(comment) ?? []].filter(Boolean).join("\n\n");
  }).join("");
}
