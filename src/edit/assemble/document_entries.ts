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
  treeEntries,
  type TreeEntry,
  withoutClaims,
  writeNameTree,
  writePacket,
} from "../../pdf/mod.ts";
import type { Job } from "../job.ts";
import type { Excerpt } from "./excerpt.ts";

const THUMBNAILS = /<(\w+:(?:Thumbnails|PageInfo))\b[^]*<\/\1>/;

const FIRST_ONLY = ["Lang", "ViewerPreferences", "PageLayout", "PageMode", "OutputIntents", "URI"];
const STANDARDS = ["PDF/A", "PDF/UA"] as const;

/** What belongs to a document as a whole comes from the first source; attachments and scripts come from all. */
export class DocumentEntries {
  private packet = "";
  private count = 0;
  private readonly trees = new Map(
    ["Dests", "EmbeddedFiles", "JavaScript"].map((kind) => [kind, new Map<string, TreeEntry>()]),
  );

  constructor(private readonly job: Job, private readonly target: PdfFile) {}

  /** The standards that every source so far claims, as `pdfaid:part=2` and the like. */
  get claims(): string[] {
    return STANDARDS.flatMap((standard) => claimsOf(this.packet, standard));
  }

  add(excerpt: Excerpt): void {
    const { source: { file }, copier, whole } = excerpt;
    if (this.count++ === 0) this.takeFirst(excerpt);
    else this.narrowClaims(excerpt.source.packet);
    for (const associated of whole ? getArray(file.catalog, "AF")?.asArray() ?? [] : []) {
      pushTo(this.target.catalog, "AF", copier.copy(associated));
    }
    this.copyNames(excerpt);
  }

  private takeFirst({ source: { file, packet }, copier, whole }: Excerpt): void {
    for (const key of FIRST_ONLY) {
      const value = getRaw(file.catalog, key);
      if (value) put(this.target.catalog, key, copier.copy(value));
    }
    const info = getDict(file.trailer, "Info");
    if (info) put(this.target.trailer, "Info", this.target.add(copier.copy(info.clone())));
    this.packet = whole ? packet : packet.replace(THUMBNAILS, "");
  }

  private narrowClaims(other: string): void {
    for (const standard of STANDARDS) {
      const theirs = claimsOf(other, standard);
      if (claimsOf(this.packet, standard).every((claim) => theirs.includes(claim))) continue;
      this.packet = withoutClaims(this.packet, standard);
      this.job.warn(`not every input conforms to the same ${standard}, so the result does not claim to`);
    }
  }

  private copyNames({ source: { file, name, destinations }, placements, copier, whole }: Excerpt): void {
    const named = this.trees.get("Dests")!;
    for (const [key, destination] of placements.flatMap(({ index }) => destinations.namesOn.get(index) ?? [])) {
      if (!named.has(key)) named.set(key, [byteString(latin1Bytes(key)), copier.copy(destination)]);
    }
    for (const kind of ["EmbeddedFiles", "JavaScript"]) {
      const entries = treeEntries(getDict(getDict(file.catalog, "Names"), kind), "Names"), tree = this.trees.get(kind)!;
      if (kind === "EmbeddedFiles" && !whole && entries.length > 0) {
        this.job.warn(`the attachments of ${name} were dropped, as they may hold what is on the pages left out`);
        continue;
      }
      for (const [key, value] of entries) {
        const given = keyOf(key) ?? "";
        const unique = tree.has(given) ? `${given}${String(tree.size).padStart(6, "0")}` : given;
        tree.set(unique, [unique === given ? key : byteString(latin1Bytes(unique)), copier.copy(value)]);
      }
    }
  }

  finish(): void {
    const { target } = this;
    if (this.packet) writePacket(target, this.packet);
    const filled = [...this.trees].filter(([, tree]) => tree.size > 0)
      .map(([kind, tree]) => [kind, target.add(writeNameTree(target.makeDict(), [...tree.values()]))]);
    if (filled.length > 0) put(target.catalog, "Names", Object.fromEntries(filled));
  }
}
