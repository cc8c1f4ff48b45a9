import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pdfDocEncodingDecode } from "pdf-lib";
import { passwordForms } from "../../../src/base/password_forms.ts";

const gives = (password, bytes) => passwordForms(password).some((form) => Buffer.from(bytes).equals(form));

Deno.test("every character of PDFDocEncoding is tried under its code", () => {
  for (let code = 0x18; code <= 0xff; code++) {
    const char = pdfDocEncodingDecode(Uint8Array.of(code));
    if (char !== "\ufffd") assert.ok(gives(`a${char}`, [0x61, code]), `code ${code}`);
  }
});

Deno.test("a password is tried as SASLprep gives it", () => {
  // The examples of RFC 4013, section 3, then other spaces and widths.
  const prepared = { "I\u00adX": "IX", "\u00aa": "a", "\u2168": "IX", "a\u1680b": "a b", "ｐａｓｓ１": "pass1" };
  for (const [typed, expected] of Object.entries(prepared)) assert.ok(gives(typed, expected), typed);
});

Deno.test("an ASCII password is tried once", () => {
  assert.equal(passwordForms("sesame").length, 1);
});
