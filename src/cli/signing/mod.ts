import type { Command } from "../command.ts";
import { sealKey } from "./seal_key.ts";
import { sign } from "./sign.ts";
import { timestamp } from "./timestamp.ts";
import { verify } from "./verify.ts";

export const SIGNING_COMMANDS: Command[] = [sign, verify, timestamp, sealKey];
