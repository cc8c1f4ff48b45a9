import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { judge } from "../support/judges.ts";
import { folderWith, refuse, succeed } from "../support/program.ts";
import { ONE_PAGE, pdfOf } from "../support/revisions.ts";

const cwd = folderWith({ "plain.pdf": pdfOf(ONE_PAGE) });
const hex = (text) => Buffer.from(text).toString("hex");
const [RC4, AES_128, AES_256] = [["40"], ["128", "--use-aes=y"], ["256"]];

/** What is typed, the cipher, and the bytes that the producer made of it; qpdf's own choice if there are none. */
const CASES = [
  ["5€uro", RC4],
  ["Łœš•ﬁ—", AES_128],
  ["cafe\u0301€", AES_128, "636166e9a0"],
  ["5€uro", AES_128, "358075726f"],
  ["пароль", AES_128, hex("пароль")],
  ["ｐａｓｓ１", AES_256, hex("pass1")],
  ["ｐａｓｓ１", AES_256, hex("ｐａｓｓ１")],
  ["a\u00a0b\u00adc", AES_256, hex("a bc")],
  ["é".repeat(70), AES_256, hex("é".repeat(70)).slice(0, 254)],
];

Deno.test("a password beyond ASCII opens a file as its user or its owner, and another does not", async () => {
  for (const [index, [typed, cipher, bytes]] of CASES.entries()) {
    const passwords = index % 2 ? [bytes ?? typed, "6f"] : ["75", bytes ?? typed];
    const mode = `--password-mode=${bytes ? "hex-bytes" : "unicode"}`;
    const encrypt = ["--allow-weak-crypto", mode, "--encrypt", ...passwords, ...cipher, "--"];
    await judge("qpdf", [...encrypt, "plain.pdf", "locked.pdf"], { cwd });
    const { stdout } = await succeed(["text", "locked.pdf"], { cwd, env: { NEXTPDF_PASSWORD: typed } });
    assert.equal(stdout, "Pay 100\n", typed);
  }
  await refuse(["text", "locked.pdf"], /password is wrong/, { cwd, env: { NEXTPDF_PASSWORD: "é".repeat(63) } });
});
