import { latin1Text } from "../../base/bytes.ts";
import { getRaw } from "../entries.ts";
import { PDFArray, PDFDict, type PDFObject } from "../objects.ts";
import { byteString, stringBytes, textString } from "../text_strings.ts";

/** A copy of a direct object with each string changed, but for a signature's value (ISO 32000-2, 7.6.2). */
export function mapStrings<T extends PDFObject>(object: T, change: (bytes: Uint8Array) => Uint8Array): T;
export function mapStrings(object: PDFObject, change: (bytes: Uint8Array) => Uint8Array): PDFObject {
  if (object instanceof PDFArray) {
    const copy = object.clone();
    object.asArray().forEach((item, at) => copy.set(at, mapStrings(item, change)));
    return copy;
  }
  if (object instanceof PDFDict) {
    const copy = object.clone(), signature = getRaw(object, "ByteRange") && getRaw(object, "Contents");
    for (const [key, value] of object.entries()) if (value !== signature) copy.set(key, mapStrings(value, change));
    return copy;
  }
  const bytes = stringBytes(object);
  if (!bytes) return object;
  const changed = change(bytes), text = latin1Text(changed);
  return /^[ -~]*$/.test(text) ? textString(text) : byteString(changed);
}
