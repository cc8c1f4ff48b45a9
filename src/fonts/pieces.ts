import type { FontStyle, Piece } from "../model/font.ts";
import type { Candidate } from "./font_list.ts";

/** CSS Text 3, 7.2: spaced letters form no optional ligatures, and are not parted from their marks. */
const UNJOINED = "liga=0,clig=0,clusters=graphemes";

/** A stretch in one face, with the features in the order of CSS Fonts 4, 7.2, where a later one wins. */
export function pieceOf(start: number, end: number, face: Candidate, level: number, style: FontStyle): Piece {
  const { letterSpacing, fontFeatures, language } = style;
  const piece: Piece = { start, end, font: face.font()!, level, isDeclared: face.features !== undefined };
  // Only a document's own fonts take their forms from the language.
  const local = piece.isDeclared && language && /^[\w-]+$/.test(language) && `language=${language}`;
  if (local || face.features || letterSpacing || fontFeatures) {
    piece.features = [local, face.features, letterSpacing && UNJOINED, fontFeatures].filter(Boolean).join();
  }
  return piece;
}

/** Cuts out the letters that are to be small capitals in a font that has none. */
export function withSmallCaps(pieces: Piece[], text: string, { fontFeatures }: FontStyle): Piece[] {
  if (!fontFeatures) return pieces;
  const isOn = (tag: string): boolean =>
    fontFeatures.split(",").findLast((each) => each.startsWith(tag)) === `${tag}=1`;
  const cases = `${isOn("smcp") || isOn("pcap") ? "\\p{Ll}" : ""}${isOn("c2sc") || isOn("c2pc") ? "\\p{Lu}" : ""}`;
  if (!cases) return pieces;
  const letters = new RegExp(`((?:[${cases}]\\p{M}*)+)`, "u");
  return pieces.flatMap((piece): Piece | Piece[] => {
    if (piece.font.offers("smcp")) {
      // CSS Fonts 4, 6.6: small capitals stand in for petite ones.
      const features = piece.font.offers("pcap") ? piece.features : piece.features?.replace("pcap", "smcp");
      return { ...piece, features: piece.font.offers("c2pc") ? features : features?.replace("c2pc", "c2sc") };
    }
    let end = piece.start;
    return text.slice(piece.start, piece.end).split(letters).flatMap(({ length }, at) =>
      length ? { ...piece, start: end, end: end += length, imitatesSmallCaps: at % 2 === 1 } : []
    );
  });
}
