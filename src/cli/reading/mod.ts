import type { Command } from "../command.ts";
import { check } from "./check.ts";
import { comments } from "./comments.ts";
import { compare } from "./compare.ts";
import { exportCommand } from "./export.ts";
import { fields } from "./fields.ts";
import { forensics } from "./forensics.ts";
import { inspect } from "./inspect.ts";
import { pii } from "./pii.ts";
import { render } from "./render.ts";
import { search } from "./search.ts";
import { segments } from "./segments.ts";
import { text } from "./text.ts";
import { validate } from "./validate.ts";

export const READING_COMMANDS: Command[] = [
  text,
  segments,
  exportCommand,
  search,
  comments,
  compare,
  pii,
  check,
  validate,
  forensics,
  inspect,
  render,
  fields,
];
