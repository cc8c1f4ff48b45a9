import { type Command, DROP_SIGNATURES_OPTION, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";
import type { Invocation } from "../invocation.ts";
import { PROTECTION_OPTIONS, protectionArguments } from "../new_passwords.ts";

async function protect(cli: Invocation, done: string, wanted: () => object): Promise<void> {
  const file_path = cli.outputPath();
  const args = { source: cli.operands[0], ...wanted(), drop_signatures: cli.has("drop-signatures"), file_path };
  const result = await cli.withPassword((password) => cli.call("protect_pdf", { ...args, password }));
  await cli.reportWritten(result, `wrote ${file_path}, ${done}`);
}

export const encrypt: Command = {
  name: "encrypt",
  summary: "Protect a PDF with a password (AES-256), or change its password",
  operands: ["IN.pdf"],
  details: "A terminal is asked for the new password if it is not given. Permissions are only a request to viewers.",
  options: { ...OUTPUT_OPTION, ...PROTECTION_OPTIONS, ...PASSWORD_OPTION, ...DROP_SIGNATURES_OPTION },
  examples: [
    "nextpdf encrypt report.pdf -o locked.pdf",
    "nextpdf encrypt report.pdf --new-password-file user.txt --permissions print -o locked.pdf",
  ],
  run: (cli) => protect(cli, "encrypted with AES-256", () => protectionArguments(cli)),
};

export const decrypt: Command = {
  name: "decrypt",
  summary: "Remove a PDF's password and restrictions",
  operands: ["IN.pdf"],
  options: { ...OUTPUT_OPTION, ...PASSWORD_OPTION, ...DROP_SIGNATURES_OPTION },
  examples: ["nextpdf decrypt locked.pdf --password-file user.txt -o report.pdf"],
  run: (cli) => protect(cli, "without encryption", () => ({ decrypt: true })),
};
