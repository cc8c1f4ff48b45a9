import { Failure } from "../../base/failure.ts";
import { getDict, isSigned, listFields } from "../../pdf/mod.ts";
import type { Job, OpenFile } from "../job.ts";
import { removeSignatures } from "./annotations.ts";

/** For work that rewrites every byte, and so would break a signature. `work` is such as "encrypting". */
export function requireUnsigned(
  job: Job,
  { file, pages }: OpenFile,
  name: string,
  work: string,
  mayDrop: boolean,
): void {
  const signed = listFields(file).some(isSigned);
  if (signed && !mayDrop) {
    throw new Failure(
      `${name} is signed, and ${work} it would break its signatures`,
      "do this before signing, or give them up with drop_signatures (--drop-signatures)",
    );
  }
  if (signed) job.warn(`${name} is signed; its signatures were dropped`);
  else if (getDict(file.catalog, "Perms")) job.warn(`the usage rights of ${name} for Adobe Reader were dropped`);
  else return;
  removeSignatures(file, pages);
}
