import type { TextRange } from "../folded_text.ts";
import { isLabelled, type Lead, type Scan } from "./labels.ts";

const OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
const QUAD = `${OCTET}(?:\\.\\n?${OCTET}){3}`;
const VERSION_4 = new RegExp(
  `(?<![a-z\\d]|\\d[.,]|\\p{Sc} ?)${QUAD}(?![a-z\\d%]|\\.\\d|,\\d\\d?(?![\\d.])| ?\\p{Sc})`,
  "gu",
);
const VERSION_6 = new RegExp(
  `(?<![a-z\\d])(?!:[^:]|:::)(?:[a-f\\d]{0,4}:\\n?){2,7}(?:${QUAD}|[a-f\\d]{1,4}|(?<=::))(?![a-z\\d])`,
  "g",
);
const NUMBERING =
  /(?:\b(?:v|ver|version|release|build|firmware|rev|oid|section|sec|clause|chapter|paragraph|table|figure|item|see)s?|§)[ .:\n]*$/;
/** Clauses are numbered in the same way, but seldom this high. */
const HIGHEST_CLAUSE = 31;
const PORT_OR_PREFIX = /^(?::\d{2,5}|\/(?:8|[12]\d|3[0-2]))(?![\d.]\d)/;
const RESOLVERS = /^(?:8\.8\.[48]\.[48]|9\.9\.9\.9)$/;

function isAddress(quad: string, lead: Lead, after: string): boolean {
  if (isLabelled(lead, "ip") || /(?:\/\/|@|\[)$/.test(lead.before)) return true;
  if (NUMBERING.test(lead.before)) return false;
  const octets = quad.split(".").map(Number), [first] = octets;
  // Masks, and a version or a network's own number.
  if (first === 0 || first === 255 || /\.0\.0$/.test(quad)) return false;
  const high = octets.filter((octet) => octet > HIGHEST_CLAUSE).length;
  if (PORT_OR_PREFIX.test(after) || RESOLVERS.test(quad)) return true;
  // Within a line, this is a private network far more often than a tenth chapter; a clause's number starts its line.
  if (first === 10 && /[^\n\t]$/.test(lead.before)) return true;
  // Object identifiers and most versions start with 1 or 2, and no clause is numbered 0.
  return high >= (first <= 2 ? 2 : 1) || (first === 10 && octets.includes(0));
}

/** Times, ratios, fingerprints and C++ have colons too, but no full group with a digit in it. */
function isVersion6(address: string): boolean {
  return URL.canParse(`http://[${address}]`) && /(?=[a-f]{0,3}\d)[a-f\d]{4}|\./.test(address) &&
    address.split(/:+/).filter(Boolean).length > 1;
}

export function findIpAddresses({ text, leadAt }: Scan): TextRange[] {
  return [
    ...text.matchAll(VERSION_4).filter(({ index, 0: quad }) =>
      isAddress(quad.replaceAll("\n", ""), leadAt(index), text.slice(index + quad.length, index + quad.length + 8))
    ),
    ...text.matchAll(VERSION_6).filter(([address]) => isVersion6(address.replaceAll("\n", ""))),
  ].map(({ index, 0: address }) => ({ start: index, end: index + address.length }));
}
