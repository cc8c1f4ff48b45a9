import type { Box } from "./box.ts";

export type CommentType =
  | "note"
  | "reply"
  | "text_box"
  | "highlight"
  | "underline"
  | "strikeout"
  | "insertion"
  | "replacement"
  | "redaction"
  | "drawing"
  | "stamp"
  | "attachment";

export interface Remark {
  author?: string;
  /** ISO 8601, where the file's date can be read as one. */
  date?: string;
  text: string;
}

/** A reviewer's mark on a page, with the thread under it. */
export interface Comment extends Remark {
  type: CommentType;
  /** One for each line that it marks, or the one that it takes up. */
  areas: Box[];
  /** The latest review state, such as "Accepted". */
  status?: string;
  replies: Remark[];
}

export interface QuotingComment extends Comment {
  /** The words that it marks. */
  marked?: string;
  /** For one that marks none, the line at which it stands. */
  near?: string;
}

export function strikesOut({ type }: Comment): boolean {
  return type === "strikeout" || type === "replacement";
}

function said(what: string, { author, text }: Remark, about = ""): string {
  return `${what}${author ? ` by ${author}` : ""}${about}${text && `: ${text}`}`.replace(/\s+/g, " ");
}

/** One line for a comment, and one for each reply. */
export function commentLines(comment: QuotingComment): string[] {
  const { type, marked, status, replies } = comment;
  const about = `${marked ? ` on "${marked}"` : ""}${status ? ` (${status})` : ""}`;
  return [said(type.replace("_", " "), comment, about), ...replies.map((reply) => said("reply", reply))];
}
