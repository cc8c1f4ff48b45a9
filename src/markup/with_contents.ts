import type { Block } from "../model/blocks.ts";

const TITLES: Record<string, string> = {
  ar: "المحتويات",
  de: "Inhalt",
  en: "Contents",
  es: "Índice",
  fr: "Sommaire",
  he: "תוכן העניינים",
  hi: "विषय-सूची",
  it: "Indice",
  ja: "目次",
  ko: "목차",
  nl: "Inhoud",
  pl: "Spis treści",
  pt: "Índice",
  ru: "Содержание",
  th: "สารบัญ",
  zh: "目录",
  "zh-Hant": "目錄",
  "zh-HK": "目錄",
  "zh-TW": "目錄",
};

/**
 * Puts a table of contents before the first section. A lone top heading is the document's title, and no section.
 * In a language that is not listed here the table goes without a heading, rather than under an English one.
 */
export function withContents(blocks: Block[], language = "en"): Block[] {
  if (blocks.some((block) => block.kind === "contents")) return blocks;
  const headings = blocks.filter((block) => block.kind === "heading");
  const hasTitle = headings.slice(1).every(({ level }) => level > headings[0].level);
  const first = headings[Number(hasTitle)];
  if (!first) return blocks;
  const subtags = language.split("-");
  const text = TITLES[subtags.slice(0, 2).join("-")] ?? TITLES[subtags[0]];
  const title: Block[] = text ? [{ kind: "heading", level: first.level, inlines: [{ text }] }] : [];
  return blocks.toSpliced(blocks.indexOf(first), 0, ...title, { kind: "contents" });
}
