import { HIDDEN_HANDLINGS } from "../../model/page_content.ts";
import type { Option } from "../command.ts";
import type { Invocation } from "../invocation.ts";

export const LANGUAGE_OPTION: Record<string, Option> = {
  language: { value: "NAMES", help: "For OCR, such as deu+eng; English or Japanese if left out" },
};

export const OCR_OPTIONS: Record<string, Option> = {
  ocr: { help: "Also read scans and pictures of text" },
  ...LANGUAGE_OPTION,
};

export const SEEING_OPTIONS: Record<string, Option> = {
  ...OCR_OPTIONS,
  hidden: {
    value: "HOW",
    choices: HIDDEN_HANDLINGS,
    help: "Text that a person would not see: keep (the default), mark or omit",
  },
};

export function ocrArguments(cli: Invocation): Record<string, unknown> {
  return { ocr: cli.has("ocr") || undefined, language: cli.value("language") };
}

export function seeingArguments(cli: Invocation): Record<string, unknown> {
  return { ...ocrArguments(cli), hidden: cli.value("hidden") };
}
