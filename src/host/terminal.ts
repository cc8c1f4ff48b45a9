import { Failure } from "../base/failure.ts";
import { isTerminal, writeStderr } from "./stdio.ts";

const INTERRUPT = 0x03;
const END_OF_INPUT = 0x04;
const ERASE = [0x08, 0x7f];
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** Whether a person is there to answer. */
export function canAsk(): boolean {
  return isTerminal("stdin") && isTerminal("stderr");
}

export function ask(question: string): string {
  writeStderr(question);
  return readLine([LINE_FEED]).trim();
}

/** The answer is not echoed. */
export function askSecret(question: string): string {
  Deno.stdin.setRaw(true);
  try {
    writeStderr(question);
    return readLine([LINE_FEED, CARRIAGE_RETURN]);
  } finally {
    Deno.stdin.setRaw(false);
    writeStderr("\n");
  }
}

function readLine(ends: number[]): string {
  const decoder = new TextDecoder();
  const byte = new Uint8Array(1);
  const typed: string[] = [];
  while (Deno.stdin.readSync(byte) !== null && byte[0] !== INTERRUPT && byte[0] !== END_OF_INPUT) {
    if (ends.includes(byte[0])) return typed.join("");
    if (ERASE.includes(byte[0])) typed.pop();
    else typed.push(...decoder.decode(byte, { stream: true }));
  }
  throw new Failure("cancelled");
}
