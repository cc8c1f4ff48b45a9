import { lazy } from "../base/lazy.ts";
import { declarationsOf } from "./declaration.ts";
import type { Block } from "./precedence.ts";
import type { Source } from "./syntax/source.ts";
import { statementsOf } from "./syntax/statements.ts";

/** Declarations that stand in no rule, such as an attribute's. */
export function looseBlock(source: Source, rank: number): Block {
  return {
    declarations: lazy(() => declarationsOf(statementsOf(source, "declarations"), source)),
    layer: { rank },
  };
}
