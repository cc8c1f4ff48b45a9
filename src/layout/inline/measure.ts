import type { Box, LinesBox } from "../../model/box_tree.ts";
import { resolve } from "../../model/computed_style.ts";
import type { Extents, Job } from "../space.ts";
import { contributions } from "../widths.ts";
import { type Atom, collapses, hangs, reshaped, tabWidth } from "./atoms.ts";
import { graphemesOf } from "./cut_words.ts";
import { atomsOf } from "./paragraph.ts";
import { measureSimple } from "./simple_lines.ts";

/** The width of the longest stretch that cannot be broken, and of the longest paragraph on one line. */
export function measureLines(box: LinesBox, job: Job): Extents {
  const simple = measureSimple(box, job);
  if (simple) return simple;
  const indent = box.continues ? 0 : resolve(box.style.textIndent, 0);
  let [min, max] = [0, 0];
  let [word, line, floats] = [indent, indent, 0];
  /** Blank space that counts only if something follows it. */
  let [wordBlank, lineBlank] = [0, 0];
  let isStart = true;
  for (const atom of atomsOf(box, job, 0)) {
    const { kind, nest: { style } } = atom;
    if (kind === "break") {
      word =
        line =
        floats =
        wordBlank =
        lineBlank =
          0;
      isStart = true;
    } else if (hangs(atom)) {
      const width = kind === "tab" ? tabWidth(atom, line + lineBlank) : isStart && collapses(style) ? 0 : atom.width;
      wordBlank += width;
      lineBlank += width;
      if (!collapses(style) && !style.house) max = Math.max(max, line + lineBlank + floats);
    } else if (kind === "float") {
      const own = contributions(atom.source as Box, job);
      floats = (atom.source.style.clear === "none" ? floats : 0) + Math.max(0, own.max);
      min = Math.max(min, own.min);
      max = Math.max(max, line + floats);
    } else if (kind !== "out") {
      const own = kind === "atomic" ? contributions(atom.source as Box, job) : undefined;
      const width = kind === "tab" ? tabWidth(atom, line) : atom.width;
      if (kind !== "open" && kind !== "close") {
        word += wordBlank;
        line += lineBlank;
        wordBlank = lineBlank = 0;
        isStart = false;
      }
      line += own?.max ?? width;
      if (kind === "word" && style.overflowWrap === "anywhere" && style.textWrapMode === "wrap") {
        word = widestLetter(atom);
      } else word += own?.min ?? width;
      min = Math.max(min, atom.hyphenates ? word + reshaped(atom, "-").width : word);
      max = Math.max(max, line + floats);
    }
    if (atom.breaks) word = wordBlank = 0;
  }
  return { min, max: Math.max(min, max) };
}

function widestLetter(atom: Atom): number {
  return [...new Set(graphemesOf(atom.text))].reduce((most, letter) => Math.max(most, reshaped(atom, letter).width), 0);
}
