// Which declaration decides each property of one element.
import { complainOf, isCustom, type Meaning, meaningUnder, valueUnder } from "./declaration.ts";
import type { Key } from "./extras.ts";
import { LAYERS, type Ranked } from "./precedence.ts";
import { mirrored } from "./properties/property.ts";
import { isKeyword, type Token } from "./syntax/tokens.ts";
import type { Registration, Variables } from "./variables.ts";

export interface Winners {
  /** `from` is the key among the settings, which differs for a logical property that is mirrored. */
  meanings: Map<Key, { meaning: Exclude<Meaning, "revert" | "revert-layer">; from: Key }>;
  /** Warnings of the declarations that would have won, had we known them. */
  complaints: (() => void)[];
}

export function variablesOf(
  ranked: Ranked[],
  parent: Variables | undefined,
  registered: Map<string, Registration>,
): Variables {
  const own = new Map<string, Token[]>();
  const ceilings = new Map<string, number>();
  for (const { declaration, layer } of ranked) {
    const { name, value } = declaration;
    if (!isCustom(name) || own.has(name) || layer >= (ceilings.get(name) ?? Infinity)) continue;
    if (!declaration.meaning()) complainOf(declaration, value);
    else if (value.length === 1 && isKeyword(value[0], "revert")) ceilings.set(name, LAYERS.hints);
    else if (value.length === 1 && isKeyword(value[0], "revert-layer")) ceilings.set(name, layer);
    else own.set(name, value);
  }
  // Without registered properties, a style that declares none has just what its parent has.
  return parent && !own.size && !registered.size ? parent : { own, parent, registered };
}

export function winnersOf(ranked: Ranked[], variables: Variables, isRightToLeft: boolean): Winners {
  const { meanings, complaints }: Winners = { meanings: new Map(), complaints: [] };
  /** After `revert`, only the layers below this one count. */
  const ceilings = new Map<Key, number>();
  const unknown = new Set<string>();
  for (const { declaration, layer } of ranked) {
    const { name, property } = declaration;
    if (!property) {
      if (isCustom(name) || unknown.has(name)) continue;
      unknown.add(name);
      complaints.push(() => complainOf(declaration, valueUnder(declaration, variables) ?? []));
      continue;
    }
    let meaning: Meaning | undefined;
    for (const from of property.keys) {
      const key = property.isLogical && isRightToLeft ? mirrored(from) : from;
      if (meanings.has(key) || layer >= (ceilings.get(key) ?? Infinity)) continue;
      if (!declaration.meaning()) {
        complaints.push(() => complainOf(declaration, declaration.value));
        break;
      }
      meaning ??= meaningUnder(declaration, variables, complaints);
      if (meaning === "revert") ceilings.set(key, Math.min(layer, LAYERS.hints));
      else if (meaning === "revert-layer") ceilings.set(key, layer);
      else meanings.set(key, { meaning, from });
    }
  }
  return { meanings, complaints };
}
