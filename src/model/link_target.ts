const SAFE_SCHEMES = ["http", "https", "mailto", "tel", "sms", "ftp"];

/**
 * A link's target as a PDF holds it: `#anchor` in lower case, or a URI in ASCII. Undefined for a scheme that would make a viewer
 * run a script or open a local file.
 */
export function linkTarget(typed: string): string | undefined {
  const text = typed.trim().toWellFormed().replace(/^www\./i, "https://$&");
  if (text.startsWith("#")) return percentDecoded(text).toLowerCase();
  const scheme = text.match(/^([^/?#]*):/)?.[1].toLowerCase();
  if (!text || /^[\\/]{2}/.test(text) || (scheme !== undefined && !SAFE_SCHEMES.includes(scheme))) return undefined;
  return text.replace(/[^!-~]+/g, encodeURIComponent);
}

/** The anchor of a heading, as GitHub makes it, so that links written for there work here. */
export function slugOf(title: string): string {
  return title.trim().toLowerCase().replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, "").replace(/\s/g, "-");
}

/** A `%` that starts no escape stays as it is. */
export function percentDecoded(text: string): string {
  return text.replace(/(%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`a=${run}`).get("a")!);
}

export function deadLink(anchor: string): string {
  return `a link leads to #${anchor}, and no heading or id has that name so far`;
}
