import { fromBase64, latin1Bytes, latin1Text, utf8 } from "./bytes.ts";
import { Failure } from "./failure.ts";

export function fromDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(",");
  const data = uri.slice(comma + 1);
  if (comma >= 0 && !/;base64$/i.test(uri.slice(0, comma))) {
    return latin1Bytes(
      latin1Text(utf8(data)).replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16))),
    );
  }
  const bytes = comma >= 0 && fromBase64(data);
  if (bytes) return bytes;
  throw new Failure("the data: URI is malformed", "write it as data:application/pdf;base64, followed by the base64");
}
