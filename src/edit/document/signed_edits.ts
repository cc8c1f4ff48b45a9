import { Failure } from "../../base/failure.ts";
import { getDict, isSigned, listFields, restrictionsIn } from "../../pdf/mod.ts";
import { canAppend, type Job, type OpenFile } from "../job.ts";
import { removeSignatures } from "../objects/annotations.ts";

/** What an operation is to a signature (ISO 32000-2, 12.8.2.2). */
export type ChangeKind = "comment" | "signature field" | "other";

export interface Change {
  op: string;
  kind: ChangeKind;
}

/**
 * Whether the changes are to be appended, so that the signatures hold. Refuses those that would break one, unless the
 * signatures may be dropped.
 */
export function settleSignatures(
  job: Job,
  source: OpenFile,
  changes: readonly Change[],
  mayDrop: boolean,
): boolean {
  const { file, pages } = source;
  const fields = listFields(file), hasRights = getDict(file.catalog, "Perms") !== undefined;
  if (!fields.some(isSigned)) {
    if (!hasRights) return false;
    removeSignatures(file, pages);
    job.warn("the usage rights that Adobe Reader gave this PDF do not carry over");
    return false;
  }
  if (mayDrop) {
    removeSignatures(file, pages);
    job.warn("the input is signed; its signatures do not carry over");
    return false;
  }
  const restrictions = restrictionsIn(file, fields);
  const allows: Record<ChangeKind, boolean> = {
    comment: !restrictions.some(({ forbidsComments }) => forbidsComments),
    "signature field": !restrictions.some(({ certifies, forbidsChanges }) => certifies || forbidsChanges),
    other: false,
  };
  const refused = changes.find(({ kind }) => !allows[kind]);
  if (refused) {
    throw new Failure(
      `the PDF is signed, and ${refused.op} would break its signatures`,
      "edit it before it is signed, or give them up with drop_signatures or --drop-signatures",
    );
  }
  if (!canAppend(source)) {
    throw new Failure(
      "the PDF is signed, and decrypting would break its signatures",
      "give keep_encryption or --keep-encryption",
    );
  }
  job.warn(
    "the additions were appended and what was signed is intact, but strict validators, nextpdf verify among them, " +
      "report whatever is drawn after signing as a change",
  );
  return true;
}
