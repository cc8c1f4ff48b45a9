/** Text that a PDF holds beside what its pages show. */
export interface StoredText {
  text: string;
  where: "comment" | "form field" | "link" | "outline" | "attachment" | "metadata" | "cropped text";
  pageIndex?: number;
  /** What it is stored under: a key, or a field's name and tooltip. */
  labels?: string[];
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", quot: '"', apos: "'", amp: "&" };

/** The plain text of a comment's or a field's rich text. */
export function withoutMarkup(richText: string): string {
  return richText.replace(/<\/(?:p|div)>|<br\b[^<>]*>/g, "\n").replace(/<[^<>]*>/g, "")
    .replace(/&#(x[\da-f]{1,4}|\d{1,4});/gi, (_, code) => String.fromCharCode(Number(`0${code}`)))
    .replace(/&(lt|gt|quot|apos|amp);/g, (_, name) => ENTITIES[name]);
}
