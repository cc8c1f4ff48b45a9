import assert from "node:assert/strict";
import { approachesTo, bestApproach } from "../../../src/ocr/approach.ts";

const letters = [{ left: 10, top: 10, right: 30, bottom: 30 }];
const picture = { width: 40, height: 40, data: new Uint8Array(1600) };
const subject = { picture, blots: letters, letters, letterSize: 20, scale: 1, skew: 0, down: false };
const languages = { choices: [["eng"], ["jpn", "eng"]], models: new Map([["jpn_vert", undefined]]) };
const [LATIN, JAPANESE] = ["a".repeat(200), "あ".repeat(200)];

/** The engine gives these readings in turn, and then nonsense. */
function chosen(...readings) {
  let count = 0;
  const read = () => {
    const [text, confidence] = readings[count++] ?? [LATIN, 10];
    return [{ words: [{ text, confidence }] }];
  };
  const { approach } = bestApproach({ read }, subject, approachesTo(subject, languages));
  return [approach.languages[0], approach.angle, count];
}

Deno.test("a fair reading far above its inverse settles which way is up, but not the language", () => {
  assert.deepEqual(chosen([LATIN, 72], [LATIN, 20]), ["eng", 0, 3]);
  assert.deepEqual(chosen([LATIN, 20], [LATIN, 72]), ["eng", 180, 3]);
  assert.deepEqual(chosen([LATIN, 72], [LATIN, 20], [JAPANESE, 90]), ["jpn", 0, 3]);
});

Deno.test("every way is tried while the best is poor, or reads about as well upside down", () => {
  assert.equal(chosen([LATIN, 55], [LATIN, 20])[2], 12);
  assert.equal(chosen([LATIN, 72], [LATIN, 60])[2], 12);
});

Deno.test("Japanese is not chosen unasked for a sample that has none", () => {
  assert.equal(chosen([LATIN, 57], [LATIN, 7], [LATIN, 75])[0], "eng");
});
