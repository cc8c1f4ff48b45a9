/** Text that a PDF holds beside what its pages show. */
export interface StoredText {
  text: string;
  where: "comment" | "form field" | "link" | "outline" | "attachment" | "metadata" | "cropped text";
  pageIndex?: number;
  /** What it is stored under: a key, or a field's name and tooltip. */
  labels?: string[];
}
