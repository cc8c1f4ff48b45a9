import { join } from "../base/path.ts";
import { orUndefined } from "./paths.ts";

// The bundle keeps its code two folders below its assets, as this file is in a checkout.
export const HOME_FOLDER = join(import.meta.dirname!, "..", "..");

/** A font or wasm file that ships with the program; scripts/assets.ts lists them. */
export function readAsset(name: string): Uint8Array<ArrayBuffer> {
  return Deno.readFileSync(join(HOME_FOLDER, "assets", name));
}

export function readTextAsset(name: string): string {
  return Deno.readTextFileSync(join(HOME_FOLDER, "assets", name));
}

export function hasAsset(name: string): boolean {
  return orUndefined(() => Deno.statSync(join(HOME_FOLDER, "assets", name))) !== undefined;
}

/** An answer that the build worked out beforehand (scripts/prepare.ts). A checkout has none, so none goes stale. */
export function preparedText(name: "help.txt" | "opening.json"): string | undefined {
  return orUndefined(() => readTextAsset(join("prepared", name)));
}
