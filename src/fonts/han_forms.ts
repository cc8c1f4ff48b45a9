import { lazy } from "../base/lazy.ts";

/** One Han character is drawn differently in each of these places; each has its Noto Sans font. */
export type HanForms = "JP" | "SC" | "TC" | "KR";

export const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
const HANGUL = /\p{sc=Hangul}/u;
const SAMPLE_LENGTH = 400;

/** The characters that a national encoding has under these lead bytes. */
function repertoire(encoding: string, firstLead: number, lastLead: number, firstTrail: number): () => Set<string> {
  return lazy(() => {
    const bytes: number[] = [];
    for (let lead = firstLead; lead <= lastLead; lead++) {
      for (let trail = firstTrail; trail < 0xff; trail++) bytes.push(lead, trail, 0x20);
    }
    return new Set(new TextDecoder(encoding).decode(Uint8Array.from(bytes)));
  });
}

/** The first, everyday level of JIS X 0208, GB 2312 and Big5. */
const EVERYDAY: [HanForms, () => Set<string>][] = [
  ["JP", repertoire("euc-jp", 0xb0, 0xcf, 0xa1)],
  ["SC", repertoire("gbk", 0xb0, 0xd7, 0xa1)],
  ["TC", repertoire("big5", 0xa4, 0xc6, 0x40)],
];
const allJapanese = repertoire("shift_jis", 0x88, 0xfc, 0x40);

export function formsOfLanguage(language: string | undefined): HanForms | undefined {
  if (!language || !/^(ja|ko|zh|yue|cmn)\b/i.test(language)) return undefined;
  if (/^(ja|ko)/i.test(language)) return /^ja/i.test(language) ? "JP" : "KR";
  // An element's `lang` may be ill-formed, which Intl.Locale would throw on.
  return /-hant\b|^(?!.*-(hans|cn)\b)(yue|.*-(tw|hk|mo)\b)/i.test(language) ? "TC" : "SC";
}

/** Judges by the text. `amongJapanese` says that there is kana nearby, so that a name in rare kanji stays Japanese. */
export function formsOfText(text: string, amongJapanese: boolean): HanForms {
  if (KANA.test(text)) return "JP";
  if (HANGUL.test(text)) return "KR";
  const han = text.slice(0, SAMPLE_LENGTH).match(/\p{sc=Han}/gu) ?? [];
  // The full-width comma is Chinese; Japanese has its own.
  const chinese = text.includes("，");
  if (han.length === 0 || (amongJapanese && !chinese && han.every((char) => allJapanese().has(char)))) return "JP";
  const scores = EVERYDAY.map(([forms, common]) =>
    han.filter((char) => common().has(char)).length - (chinese && forms === "JP" ? 0.5 : 0)
  );
  return EVERYDAY[scores.indexOf(Math.max(...scores))][0];
}
