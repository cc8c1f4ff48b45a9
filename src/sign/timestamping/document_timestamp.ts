// A revision whose signature is a timestamp of all that comes before it (ISO 32000-2, 12.8.5).
import { isSigned, listFields, type PdfFile, placeRevision } from "../../pdf/mod.ts";
import { addField, setValue } from "../signing/add_field.ts";
import { setAppearance } from "../signing/appearance.ts";
import { placeholders, type Unsigned, withByteRange } from "../signing/byte_range.ts";
import { declareExtensions } from "../signing/declare_extensions.ts";
import { makeIndirect } from "../signing/make_indirect.ts";
import { findPage } from "../signing/placement.ts";
import { TOKEN_ROOM } from "./protocol.ts";

/**
 * No restriction forbids one, not even a certification that allows no change. It holds no date of its own, so the same
 * file gives the same bytes on another day. The file is used up.
 */
export async function prepareTimestamp(file: PdfFile): Promise<Unsigned & { field: string }> {
  const fields = listFields(file);
  const page = findPage(file, 1);
  const field = addField(file, fields, { page, rectangle: [0, 0, 0, 0] }, "Document timestamp", "Timestamp");
  if (!fields.some(isSigned)) makeIndirect(file, fields, page);
  // Only PDF/A-1 wants an appearance for what cannot be seen, and validators take one for the filling of a form.
  if (file.version <= "1.4") await setAppearance(file, field.dict);
  const value = file.add({
    ...placeholders(TOKEN_ROOM),
    Type: "DocTimeStamp",
    Filter: "Adobe.PPKLite",
    SubFilter: "ETSI.RFC3161",
  });
  setValue(file, field.dict, value);
  declareExtensions(file);
  const { update, offsets } = placeRevision(file);
  return { ...withByteRange(file.bytes, update, offsets.get(value)!), field: field.name };
}
