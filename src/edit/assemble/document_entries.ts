import { latin1Bytes } from "../../base/bytes.ts";
import {
  byteString,
  claimsOf,
  getArray,
  getDict,
  getRaw,
  keyOf,
  type PdfFile,
  pushTo,
  put,
  readPacket,
  treeEntries,
  type TreeEntry,
  withoutClaims,
  writeNameTree,
  writePacket,
} from "../../pdf/mod.ts";
import type { Job } from "../job.ts";
import type { Excerpt } from "./excerpt.ts";

const THUMBNAILS = /<(\w+:(?:Thumbnails|PageInfo))\b[^]*<\/\1>/;

/** The first source's metadata. It claims PDF/A or PDF/UA only if every source does. */
function copyMetadata(job: Job, target: PdfFile, excerpts: readonly Excerpt[]): void {
  let packet = readPacket(excerpts[0].file);
  if (!packet) return;
  const others = excerpts.slice(1).map(({ file }) => readPacket(file));
  for (const standard of ["PDF/A", "PDF/UA"] as const) {
    const claims = claimsOf(packet, standard);
    if (others.every((other) => claims.every((claim) => claimsOf(other, standard).includes(claim)))) continue;
    packet = withoutClaims(packet, standard);
    job.warn(`not every input conforms to the same ${standard}, so the result does not claim to`);
  }
  writePacket(target, excerpts[0].whole ? packet : packet.replace(THUMBNAILS, ""));
}

function copyNames(job: Job, target: PdfFile, excerpts: readonly Excerpt[], destinations: TreeEntry[]): void {
  const trees = new Map([["Dests", destinations.toReversed()], ["EmbeddedFiles", []], ["JavaScript", []]]);
  for (const kind of ["EmbeddedFiles", "JavaScript"]) {
    const taken = new Set<string>();
    for (const [number, { file, copier, whole, name }] of excerpts.entries()) {
      const entries = treeEntries(getDict(getDict(file.catalog, "Names"), kind), "Names");
      if (kind === "EmbeddedFiles" && !whole) {
        if (entries.length > 0) {
          job.warn(`the attachments of ${name} were dropped, as they may hold what is on the pages left out`);
        }
        continue;
      }
      for (const [key, value] of entries) {
        const unique = taken.has(keyOf(key) ?? "")
          ? byteString(latin1Bytes(`${keyOf(key)}${String(number).padStart(6, "0")}`))
          : key;
        taken.add(keyOf(key) ?? "");
        trees.get(kind)!.push([unique, copier.copy(value)]);
      }
    }
  }
  const filled = [...trees].filter(([, entries]) => entries.length > 0);
  if (filled.length === 0) return;
  put(
    target.catalog,
    "Names",
    Object.fromEntries(filled.map(([kind, entries]) => [kind, target.add(writeNameTree(target.makeDict(), entries))])),
  );
}

/** What belongs to a document as a whole comes from the first source; attachments and scripts come from all. */
export function copyDocumentEntries(
  job: Job,
  target: PdfFile,
  excerpts: readonly Excerpt[],
  destinations: TreeEntry[],
): void {
  const [{ file, copier }] = excerpts;
  for (const key of ["Lang", "ViewerPreferences", "PageLayout", "PageMode", "OutputIntents", "URI"]) {
    const value = getRaw(file.catalog, key);
    if (value) put(target.catalog, key, copier.copy(value));
  }
  const info = getDict(file.trailer, "Info");
  if (info) put(target.trailer, "Info", target.add(copier.copy(info.clone())));
  for (const excerpt of excerpts.filter(({ whole }) => whole)) {
    for (const associated of getArray(excerpt.file.catalog, "AF")?.asArray() ?? []) {
      pushTo(target.catalog, "AF", excerpt.copier.copy(associated));
    }
  }
  copyMetadata(job, target, excerpts);
  copyNames(job, target, excerpts, destinations);
}
