// Cascade layers (CSS Cascade 5, 6.4).
import { requireShallow, serialise, splitAtCommas, type Token } from "../syntax/tokens.ts";

export interface Layer {
  rank: number;
  /** In the order of their first mention. An anonymous one is under a symbol. */
  within: Map<string | symbol, Layer>;
}

export function newLayer(rank = 0): Layer {
  return { rank, within: new Map() };
}

/** Declares the layers that a list names; no name at all makes an anonymous one. Undefined for a malformed list. */
export function layersNamed(tokens: Token[], outer: Layer): Layer[] | undefined {
  const names = splitAtCommas(tokens).map(serialise);
  if (tokens.length && !names.every((name) => /^[^\s.]+(?:\.[^\s.]+)*$/.test(name))) return undefined;
  return names.map((name) => {
    const path = name ? name.split(".") : [Symbol()];
    requireShallow(path.length);
    return path.reduce<Layer>(
      (layer, step) => layer.within.get(step) ?? layer.within.set(step, newLayer(outer.rank)).get(step)!,
      outer,
    );
  });
}

/** A layer's own rules beat those of the layers in it. Gives the next free rank. */
export function rankLayers(layer: Layer, first = 0): number {
  layer.rank = [...layer.within.values()].reduce((next, inner) => rankLayers(inner, next), first);
  return layer.rank + 1;
}
