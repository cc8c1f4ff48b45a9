import { Failure, quote } from "../../base/failure.ts";
import type { Context } from "../../executor/tool.ts";
import type { Claims, DrawSignature } from "../../sign/mod.ts";

/** What a visible signature shows. `signer` is the name in the certificate. */
export function signaturePicture(signer: string, claims: Claims, context: Context): DrawSignature {
  const text = [
    `Digitally signed by ${claims.name || signer}`,
    `${claims.time.toISOString().slice(0, 19).replace("T", " ")} UTC`,
    claims.reason && `Reason: ${claims.reason}`,
    claims.location && `Location: ${claims.location}`,
  ].filter(Boolean).join("\n");

  return async (sink, box) => {
    const { drawTextBoxes } = await import("../../write/text_boxes.ts");
    const [drawn] = await drawTextBoxes(sink, [{ ...box, text, size: 0, multiline: true }], context.config.font_dirs);
    // A signature cannot be redrawn, so a gap in it is an error where elsewhere it is a warning.
    if (drawn.missing.length > 0) {
      throw new Failure(
        `no font has ${quote(drawn.missing.join(""))}, which the visible signature would show`,
        "reword the name or the reason, or add a font under font_dirs",
      );
    }
    if (drawn.overflows) context.warn("the visible signature's text does not fit its box, and is cut off");
    return drawn;
  };
}
