// The order of the cascade (CSS Cascade 5, 6).
import type { Declaration } from "./declaration.ts";

/** The author's layers count from 0, and what is in none comes after them. */
export const LAYERS = { defaults: -2, hints: -1, attribute: 2 ** 20, animation: 2 ** 21 } as const;

/** The declarations of a rule, of a `style` attribute or of an element's presentational attributes. */
export interface Block {
  declarations(): Declaration[];
  layer: { rank: number };
}

export interface Ranked {
  declaration: Declaration;
  layer: number;
}

/** The strongest first. `blocks` ascend by layer, then specificity, then order. */
export function byPrecedence(blocks: Block[]): Ranked[] {
  const normal: Ranked[] = [];
  const important: Ranked[] = [];
  for (const { declarations, layer } of blocks) {
    for (const declaration of declarations()) {
      (declaration.isImportant ? important : normal).push({ declaration, layer: layer.rank });
    }
  }
  // Importance turns the layers round, but the attribute still beats the author's sheets.
  const weight = ({ layer }: Ranked): number => layer === LAYERS.attribute ? 0.5 : -layer;
  return normal.concat(important.sort((a, b) => weight(a) - weight(b))).reverse();
}
