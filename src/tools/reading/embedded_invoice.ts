import { Failure } from "../../base/failure.ts";
import { FACTUR_X_FILE } from "../../model/attachment.ts";
import type { Attachment } from "../../pdf/facts/attachments.ts";

/** Factur-X and ZUGFeRD from 2.1, ZUGFeRD 2.0, and its XRechnung profile. */
const NAMES = [FACTUR_X_FILE, "zugferd-invoice.xml", "xrechnung.xml"];

/** The parties and totals of the electronic invoice among the attachments, if there is one. */
export async function embeddedInvoice(
  attachments: Attachment[],
  warn: (message: string) => void,
): Promise<Record<string, unknown> | undefined> {
  const found = attachments.find(({ name }) => NAMES.includes(name.toLowerCase()));
  if (!found) return undefined;
  const [{ decodeStream }, { summaryOf }] = await Promise.all([
    import("../../pdf/mod.ts"),
    import("../../invoice/summary.ts"),
  ]);
  try {
    return summaryOf(decodeStream(found.stream));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    warn(`the invoice in ${found.name} cannot be read: ${error.message}`);
  }
}
