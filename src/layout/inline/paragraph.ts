// Inline content to atoms: fonts, directions and the places where a line may end (CSS Text 3, 5; CSS Writing Modes 3, 2).
import type { Inline, InlineBox, LinesBox, TextRun } from "../../model/box_tree.ts";
import { isFloated, type Style } from "../../model/computed_style.ts";
import type { Analysis, Piece } from "../../model/font.ts";
import { isOutOfFlow } from "../box.ts";
import { frameOf } from "../sizing.ts";
import type { Job } from "../space.ts";
import { type Atom, type Nest, newAtom, shape } from "./atoms.ts";
import { HAS_CJK, spaceCjk } from "./cjk_spacing.ts";
import { graphemesOf } from "./cut_words.ts";

/** An atom that waits for the analysis of its paragraph, in which it covers `start` to `end`. */
interface Part {
  atom: Atom;
  start: number;
  end: number;
}

const LINE_END = /\r\n|[\n\r\v\f\x85\u2028\u2029]/;
const [TAB, SPACE, SOFT_HYPHEN] = [0x09, 0x20, 0xad];
const OBJECT = "\ufffc";
const LETTER = /[\p{L}\p{N}]/u;

/** `base` is the width that percentages refer to. Boxes among the atoms have no width yet. */
export function atomsOf(box: LinesBox, job: Job, base: number): Atom[] {
  const { style } = box;
  const atoms: Atom[] = [];
  const controls = style.unicodeBidi.endsWith("override") ? [style.direction === "rtl" ? "\u202e" : "\u202d"] : [];
  let parts: Part[] = [];
  let text = controls[0] ?? "";

  function add(atom: Atom, own = ""): void {
    parts.push({ atom, start: text.length, end: text.length + own.length });
    text += own;
  }

  function endParagraph(): void {
    const first = atoms.length;
    cutIntoAtoms(parts, text, analyse(text, style, job), atoms);
    if (HAS_CJK.test(text)) spaceCjk(atoms, first);
    parts = [];
    text = controls.join("");
  }

  function walk(children: Inline[], nest: Nest): void {
    for (const child of children) {
      if (child.kind === "text" || child.kind === "reference") {
        const whole = child.kind === "text" ? hyphenated(child, job) : child.text(job.facts());
        if (!LINE_END.test(whole)) add(newAtom("word", child, nest), whole);
        else {
          whole.split(LINE_END).forEach((line, at) => {
            if (at) {
              add(newAtom("break", child, nest));
              endParagraph();
            }
            add(newAtom("word", child, nest), line);
          });
        }
      } else if (child.kind === "leader") add(newAtom("leader", child, nest), child.text);
      else if (child.kind === "break") {
        add(newAtom("break", child, nest));
        endParagraph();
      } else if (child.kind === "inline") walkInline(child, nest);
      else if (isOutOfFlow(child)) add(newAtom("out", child, nest));
      else if (isFloated(child.style)) add(newAtom("float", child, nest));
      else add(newAtom("atomic", child, nest), OBJECT);
    }
  }

  function walkInline(inline: InlineBox, parent: Nest): void {
    const nest: Nest = { box: inline, style: inline.style, frame: frameOf(inline.style, base), parent };
    const [opening, closing] = bidiControls(inline.style);
    const isLeftFirst = inline.style.direction === "ltr";
    add(edgeOf("open", nest, inline.lacksStart ? undefined : isLeftFirst ? "left" : "right"));
    controls.push(opening);
    text += opening;
    walk(inline.children, nest);
    controls.pop();
    text += closing;
    add(edgeOf("close", nest, inline.lacksEnd ? undefined : isLeftFirst ? "right" : "left"));
  }

  walk(box.children, { box, style, frame: frameOf(style, base), parent: undefined });
  endParagraph();
  return atoms;
}

function hyphenated({ text, style }: TextRun, { typesetter }: Job): string {
  return style.hyphens === "auto" && typesetter.hyphenate ? typesetter.hyphenate(text, style.language) : text;
}

function edgeOf(kind: "open" | "close", nest: Nest, side: "left" | "right" | undefined): Atom {
  const { margin, border, padding } = nest.frame;
  const atom = newAtom(kind, nest.box, nest);
  atom.width = side ? margin[side] + border[side] + padding[side] : 0;
  return atom;
}

/** A house paragraph runs the way that its text does, unless it is `rtl` or embeds its direction. */
export function analyse(text: string, { house, direction, unicodeBidi }: Style, { typesetter }: Job): Analysis {
  const rightToLeft = direction === "rtl";
  if (unicodeBidi === "plaintext") return typesetter.analyse(text);
  if (house) return typesetter.analyse(text, rightToLeft || (unicodeBidi === "embed" ? false : undefined));
  const { breaks, pieces } = typesetter.analyse(text, rightToLeft, true);
  return { breaks, pieces, rightToLeft };
}

/** CSS Writing Modes 3, 2.4.2. */
function bidiControls({ unicodeBidi, direction }: Style): [opening: string, closing: string] {
  const pick = (ltr: string, rtl: string): string => direction === "ltr" ? ltr : rtl;
  switch (unicodeBidi) {
    case "normal":
      return ["", ""];
    case "embed":
      return [pick("\u202a", "\u202b"), "\u202c"];
    case "isolate":
      return [pick("\u2066", "\u2067"), "\u2069"];
    case "bidi-override":
      return [pick("\u202d", "\u202e"), "\u202c"];
    case "isolate-override":
      return [`\u2068${pick("\u202d", "\u202e")}`, "\u202c\u2069"];
    case "plaintext":
      return ["\u2068", "\u2069"];
  }
}

function kindOf(code: number): "word" | "space" | "tab" | "unseen" {
  if (code > SPACE && code < SOFT_HYPHEN) return "word";
  if (code === SPACE || code === TAB) return code === SPACE ? "space" : "tab";
  const isUnseen = code === SOFT_HYPHEN || code === 0x200b || code === 0x200e || code === 0x200f || code === 0xfeff ||
    (code >= 0x202a && code <= 0x202e) || code === 0x2060 || (code >= 0x2066 && code <= 0x2069);
  return isUnseen ? "unseen" : "word";
}

/** Adds one paragraph's atoms to `atoms`. */
function cutIntoAtoms(parts: Part[], text: string, { breaks, pieces, rightToLeft }: Analysis, atoms: Atom[]): void {
  const first = atoms.length;
  let nextBreak = 0;
  /** The index of the last atom that has text, and where its text ends. */
  let [last, lastEnd] = [-1, 0];

  /** Adds an atom that covers `start` to `end`, and notes whether a line may end before it. */
  function push(atom: Atom, start: number, end: number, isFree = false): void {
    while (breaks[nextBreak] < lastEnd) nextBreak++;
    const before = atoms[last];
    if (before && mayBreak(before, atom, isFree || breaks[nextBreak] <= start, text.slice(lastEnd, start))) {
      let at = last;
      while (at + 1 < atoms.length && atoms[at + 1].kind !== "open") at++;
      atoms[at].breaks = true;
      before.hyphenates = start > lastEnd && text.charCodeAt(start - 1) === SOFT_HYPHEN && before.kind === "word";
    }
    last = atoms.push(atom) - 1;
    lastEnd = end;
  }

  function pushText({ source, nest }: Atom, piece: Piece): void {
    const { wordBreak, whiteSpaceCollapse } = nest.style;
    for (let at = piece.start, stop; at < piece.end; at = stop) {
      const kind = kindOf(text.charCodeAt(at));
      stop = at + 1;
      if (kind === "unseen") continue;
      let following = nextBreak;
      while (breaks[following] <= at) following++;
      const isAlone = kind === "tab" || (kind === "space" && whiteSpaceCollapse === "break-spaces");
      const limit = isAlone ? stop : Math.min(piece.end, breaks[following]);
      while (stop < limit && kindOf(text.charCodeAt(stop)) === kind) stop++;
      const own = kind === "tab" ? " " : text.slice(at, stop);
      const make = (part: string): Atom => {
        const atom = newAtom(isAlone && kind === "space" ? "word" : kind, source, nest);
        atom.piece = piece;
        atom.level = piece.level;
        return shape(atom, part);
      };
      if (wordBreak !== "break-all" || kind !== "word") {
        push(make(own), at, stop, whiteSpaceCollapse === "break-spaces" && text[at - 1] === " ");
      } else for (const letter of graphemesOf(own)) push(make(letter), at, at += letter.length, LETTER.test(letter));
    }
  }

  for (const { atom, start, end } of parts) {
    if (atom.kind === "word") {
      for (const piece of end > start ? pieces(start, end, atom.nest.style) : []) pushText(atom, piece);
    } else if (end === start) atoms.push(atom);
    else {
      const [piece] = pieces(start, end, atom.nest.style);
      atom.level = piece.level;
      if (atom.kind === "leader") shape(Object.assign(atom, { piece }), text.slice(start, end));
      push(atom, start, end);
    }
  }
  levelEdges(atoms, first, rightToLeft);
}

function mayBreak(before: Atom, atom: Atom, isOpportunity: boolean, between: string): boolean {
  if (atom.kind === "space" || before.kind === "leader" || atom.kind === "leader") return false;
  if (!isOpportunity && before.kind !== "atomic" && atom.kind !== "atomic") return false;
  const { style } = before.kind === "space" ? before.nest : commonNest(before.nest, atom.nest);
  if (style.textWrapMode === "nowrap") return false;
  if (between.endsWith("\xad")) return style.hyphens !== "none";
  return style.wordBreak !== "keep-all" || between !== "" || !LETTER.test(before.text.at(-1) ?? "") ||
    !LETTER.test(atom.text[0] ?? "");
}

function commonNest(one: Nest, other: Nest): Nest {
  for (let nest = one;; nest = nest.parent!) {
    for (let around: Nest | undefined = other; around; around = around.parent) if (around === nest) return nest;
  }
}

/** What has no text stays beside the text that it belongs to: an opening edge before it, anything else after it. */
function levelEdges(atoms: Atom[], first: number, rightToLeft: boolean): void {
  const hasLevel = (atom: Atom): boolean => atom.piece !== undefined || atom.kind === "atomic";
  let level = Number(rightToLeft);
  for (let at = first; at < atoms.length; at++) {
    const atom = atoms[at];
    atom.rightToLeft = rightToLeft;
    if (atom.kind === "open") {
      let next = at + 1;
      while (atoms[next]?.kind === "open") next++;
      if (atoms[next] && hasLevel(atoms[next])) level = atoms[next].level;
    }
    if (hasLevel(atom)) level = atom.level;
    else atom.level = level;
  }
}
