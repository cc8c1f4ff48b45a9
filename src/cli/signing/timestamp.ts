import { fromBase64 } from "../../base/bytes.ts";
import { type Command, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";
import { LONG_TERM_OPTIONS, longTermArguments } from "./long_term_options.ts";

export const timestamp: Command = {
  name: "timestamp",
  summary: "Add or renew a document timestamp",
  operands: ["IN.pdf"],
  details: "nextpdf-net asks the authority itself. Without a network, write a --request, have the authority answer\n" +
    "it, and give that --reply with the same PDF and the same --revocation files.",
  options: {
    ...OUTPUT_OPTION,
    ...LONG_TERM_OPTIONS,
    request: { value: "FILE", help: "Only write the request for the authority (RFC 3161); - is stdout" },
    reply: { value: "FILE", help: "Take the timestamp from the authority's reply" },
    ...PASSWORD_OPTION,
  },
  examples: [
    "nextpdf-net timestamp signed.pdf --tsa https://tsa.example --ltv -o archived.pdf",
    "nextpdf timestamp signed.pdf --request signed.tsq",
    "nextpdf timestamp signed.pdf --reply signed.tsr -o stamped.pdf",
  ],
  async run(cli): Promise<void> {
    const request = cli.value("request");
    const args = {
      source: cli.operands[0],
      ...longTermArguments(cli),
      request: request !== undefined || undefined,
      reply: cli.value("reply"),
      file_path: request === undefined ? cli.outputPath() : cli.value("output"),
    };
    const result = await cli.withPassword((password) => cli.call("timestamp_pdf", { ...args, password }));
    const { file_path, time, authority, request: query } = result.data;
    if (request === undefined) {
      return await cli.reportWritten(result, `Wrote ${file_path}, stamped at ${time} by ${authority}`);
    }
    await cli.write(request, fromBase64(query as string)!);
    await cli.reportWritten(result, `Wrote ${request}`);
  },
};
