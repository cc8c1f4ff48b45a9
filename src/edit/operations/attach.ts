import mime from "mime";
import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { basename } from "../../base/path.ts";
import { RELATIONSHIPS } from "../../model/attachment.ts";
import { getDict, PDFRef, pushTo, put, textOf, textString, treeEntries, writeNameTree } from "../../pdf/mod.ts";
import { writeAttachment } from "../../write/attachments.ts";
import { Xmp } from "../document/xmp.ts";
import type { Editor } from "./editor.ts";
import { defineOperation, type Operation, words } from "./operation.ts";

/** Parts 1 and 2 take no arbitrary file, and part 4 only at the levels E and F. */
function settleArchiving({ file, claims, job }: Editor): void {
  const part = claims.part("PDF/A") ?? 3, xmp = Xmp.of(file);
  if (part < 3) claims.drop("PDF/A", "that part does not allow such attachments");
  if (part !== 4 || xmp?.get("pdfaid:conformance")) return;
  xmp?.set("pdfaid:conformance", "F");
  job.warn("the PDF now claims to be PDF/A-4f, the level of PDF/A-4 that allows attachments");
}

export const attach: Operation = defineOperation({
  input: {
    source: z.string(),
    name: words.refine((name) => !/[/\\\p{Cc}]/u.test(name), "must be a file's name, without a folder").optional(),
    description: z.string().optional(),
    relationship: z.enum(RELATIONSHIPS).default("Unspecified"),
  },
  async run(args, editor) {
    const { file } = editor, { bytes, path } = await editor.means.file(args.source);
    const name = args.name ?? (path && basename(path));
    if (!name) throw new Failure("an attachment that is not a file needs a name");
    if (!getDict(file.catalog, "Names")) put(file.catalog, "Names", {});
    const names = getDict(file.catalog, "Names")!, entries = treeEntries(getDict(names, "EmbeddedFiles"), "Names");
    if (entries.some(([key]) => textOf(key) === name)) {
      throw new Failure(`the PDF already has an attachment ${quote(name)}`, "give another name");
    }
    const attachment = { ...args, name, bytes, mediaType: mime.getType(name) ?? "application/octet-stream" };
    const specification = PDFRef.of(writeAttachment(file, attachment, editor.means.date));
    put(
      names,
      "EmbeddedFiles",
      file.add(writeNameTree(file.makeDict(), [...entries, [textString(name), specification]])),
    );
    pushTo(file.catalog, "AF", specification);
    settleArchiving(editor);
    return { count: 1 };
  },
});
