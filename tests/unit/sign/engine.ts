import assert from "node:assert/strict";
import { loadCredentials, planSignature, readRoots, signDocument, verifyDocument } from "../../../src/sign/mod.ts";
import { makeSigner } from "../../support/signers.ts";

export const clerk = makeSigner("Clerk");

const square = () => Promise.resolve({ content: "0 0 9 9 re f", resources: "<<>>" });

export async function signed(pdf, { signer = clerk, algorithm = undefined, at = new Date(), ...where } = {}) {
  const credentials = await loadCredentials({ key: signer.key, certificate: signer.chain, algorithm }, at);
  return (await signDocument(planSignature(pdf, where), credentials, { time: at, reason: "Agreed" }, square)).pdf;
}

export async function verified(pdf, roots = [clerk]) {
  const certificates = roots.flatMap((root) => readRoots(root.certificate, "a root"));
  return (await verifyDocument(pdf, certificates, new Date())).signatures;
}
