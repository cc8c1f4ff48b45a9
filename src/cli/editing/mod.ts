import type { Command } from "../command.ts";
import { edit } from "./edit.ts";
import { fill } from "./fill.ts";
import { merge } from "./merge.ts";
import { ocr } from "./ocr.ts";
import { optimize } from "./optimize.ts";
import { pages } from "./pages.ts";
import { decrypt, encrypt } from "./protect.ts";
import { redact } from "./redact.ts";
import { replace } from "./replace.ts";
import { stamp } from "./stamp.ts";

export const EDITING_COMMANDS: Command[] = [
  edit,
  stamp,
  replace,
  ocr,
  fill,
  redact,
  merge,
  pages,
  optimize,
  encrypt,
  decrypt,
];
