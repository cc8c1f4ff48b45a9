import { Failure } from "../../base/failure.ts";
import type { Context } from "../../executor/tool.ts";
import type { Claims, DrawSignature } from "../../sign/mod.ts";

export function signaturePicture(_signer: string, _claims: Claims, _context: Context): DrawSignature {
  return () => Promise.reject(new Failure("a visible signature cannot be drawn yet"));
}
