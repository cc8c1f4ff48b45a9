/** Whether a language, given as a BCP 47 tag, is written from right to left. */
export function runsRightToLeft(language = ""): boolean {
  return /^(ar|he|fa|ur|yi|ps|ckb|sd|ug)\b/.test(language);
}
