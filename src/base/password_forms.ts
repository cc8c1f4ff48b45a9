import { latin1Text, utf8 } from "./bytes.ts";
import { Failure } from "./failure.ts";

/** Revision 6 uses no more of a password (ISO 32000-2, 7.6.4.3.3). */
const MOST_BYTES = 127;
/** RFC 3454, tables B.1 and C.1.2. */
const MAPPED_TO_NOTHING = /[\u00ad\u1806\u200b\u2060\ufeff]|\u034f|[\u180b-\u180d]|\u200c|\u200d|[\ufe00-\ufe0f]/g;
const OTHER_SPACES = /[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g;

const ALL_BYTES = Uint8Array.from({ length: 256 }, (_, code) => code);
const LATIN_1 = latin1Text(ALL_BYTES);
/** The characters of PDFDocEncoding in the order of their codes (ISO 32000-2, D.3). */
const PDF_DOC = `${LATIN_1.slice(0, 0x18)}˘ˇˆ˙˝˛˚˜${LATIN_1.slice(0x20, 0x80)}` +
  `•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\x9f€${LATIN_1.slice(0xa1)}`;

/** RFC 4013. What it prohibits is not refused here: such a password simply opens nothing. */
function saslPrep(password: string): string {
  return password.replace(MAPPED_TO_NOTHING, "").replace(OTHER_SPACES, " ").normalize("NFKC");
}

function inCodePage(password: string, characters: string): Uint8Array[] {
  const codes = [...password].map((char) => characters.indexOf(char));
  return codes.includes(-1) ? [] : [Uint8Array.from(codes)];
}

/**
 * The bytes that a typed password may stand for. The standard asks for PDFDocEncoding up to revision 4, and for
 * SASLprep in UTF-8 after it; many producers use Windows-1252, or UTF-8 as it was typed.
 */
export function passwordForms(password: string): Uint8Array[] {
  const composed = password.normalize("NFC");
  const forms = [
    ...[password, composed, saslPrep(password)].map(utf8).flatMap((bytes) => [bytes, bytes.subarray(0, MOST_BYTES)]),
    ...[PDF_DOC, new TextDecoder("windows-1252").decode(ALL_BYTES)].flatMap((page) => inCodePage(composed, page)),
  ];
  return [...new Map(forms.map((bytes) => [latin1Text(bytes), bytes])).values()];
}

/** The one form that the standard gives a new password. */
export function newPasswordBytes(password: string): Uint8Array {
  const bytes = utf8(saslPrep(password));
  if (bytes.length === 0 || /\p{Cc}/u.test(password)) {
    throw new Failure(
      "the new password has a control character, a line break or nothing visible",
      "choose one that can be typed",
    );
  }
  if (bytes.length > MOST_BYTES) {
    throw new Failure(`the new password is longer than the ${MOST_BYTES} bytes that PDF uses`, "shorten it");
  }
  return bytes;
}
