/** In UTF-16 units, of at most three bytes each: within every file system's 255, with room for a number. */
const LONGEST = 75;
/** Windows takes these for devices, whatever their extension. */
const DEVICE = /^(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?:\.|$)/i;

/** A name that a document gives, as one visible file's name on any system. */
export function safeFileName(given: string, fallback: string): string {
  const name = given.split(/[/\\]/).at(-1)!.toWellFormed().replace(/[\p{Cc}\p{Cf}<>:"|?*]/gu, "_")
    .replace(/^[\s.~-]+|[\s.]+$/g, "");
  const [, stem, extension = ""] = /^(.*?)(\.[^.]{1,12})?$/s.exec(name)!;
  const short = stem.slice(0, LONGEST - extension.length).toWellFormed() + extension;
  return DEVICE.test(short) ? `_${short}` : short || fallback;
}
