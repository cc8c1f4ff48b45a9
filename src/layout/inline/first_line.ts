import type { Style } from "../../model/computed_style.ts";
import type { Piece } from "../../model/font.ts";
import type { Job } from "../space.ts";
import { type Atom, type Nest, shape } from "./atoms.ts";

/** More than any line holds. */
const MOST_ATOMS = 2000;

/** The same atoms, one for one, as `::first-line` styles them. */
export function asFirstLine(atoms: Atom[], restyle: (style: Style) => Style, { typesetter }: Job): Atom[] {
  const nests = new Map<Nest, Nest>();
  const pieces = new Map<Piece, Piece>();
  const nestOf = (nest: Nest): Nest => {
    if (!nests.has(nest)) {
      nests.set(nest, { ...nest, style: restyle(nest.style), parent: nest.parent && nestOf(nest.parent) });
    }
    return nests.get(nest)!;
  };
  return atoms.slice(0, MOST_ATOMS).map((atom) => {
    const own = { ...atom, nest: nestOf(atom.nest) };
    const { piece, text } = atom;
    if (!piece) return own;
    if (!pieces.has(piece)) {
      const [{ font, features }] = typesetter.analyse(text).pieces(0, text.length, own.nest.style);
      pieces.set(piece, { ...piece, font, features });
    }
    own.piece = pieces.get(piece);
    const { textTransform } = own.nest.style;
    return shape(
      own,
      textTransform === "uppercase" ? text.toUpperCase() : textTransform === "lowercase" ? text.toLowerCase() : text,
    );
  });
}
