import { printable } from "../../base/printable.ts";
import { wantsColor } from "../../host/stdio.ts";

const CODES = { bold: 1, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Style = keyof typeof CODES;

/** A document's text, keeping its tabs, lines and page breaks but nothing else that a terminal would act on. */
export function safeText(text: string): string {
  return text.replace(/[^\t\n\f]+/g, printable);
}

/** In colour on a terminal. */
export function styled(style: Style | undefined, text: string): string {
  return style && wantsColor() ? `\x1b[${CODES[style]}m${safeText(text)}\x1b[0m` : safeText(text);
}

/** Such as "page 5 (iv)". */
export function pageName({ page, page_label }: { page: number; page_label?: string }): string {
  return `page ${page}${page_label && page_label !== String(page) ? ` (${page_label})` : ""}`;
}
