import { inOnePiece } from "../../../src/base/output.ts";
import {
  joined,
  loadCredentials,
  planSignature,
  readEvidence,
  readRoots,
  signDocument,
  verifyDocument,
} from "../../../src/sign/mod.ts";
import { makeSigner } from "../../support/signers.ts";

export const clerk = makeSigner("Clerk");

const square = () => Promise.resolve({ content: "0 0 9 9 re f", resources: "<<>>" });

export async function signed(pdf, { signer = clerk, algorithm = undefined, at = new Date(), ...where } = {}) {
  const credentials = await loadCredentials({ key: signer.key, certificate: signer.chain, algorithm }, at);
  const signed = await signDocument(planSignature(pdf, where), credentials, { time: at, reason: "Agreed" }, square);
  return inOnePiece(signed.pdf);
}

/** `files` hold revocation data. */
export function groundsOf(roots, files = []) {
  const evidence = joined(...files.map((bytes) => readEvidence(bytes, "the data")));
  return { roots: roots.flatMap((root) => readRoots(root.certificate, "a root")), evidence, now: new Date() };
}

export function verified(pdf, roots = [clerk]) {
  return Promise.try(() => verifyDocument(pdf, groundsOf(roots)).signatures);
}
