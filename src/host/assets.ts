import { fileInfo } from "./files.ts";

// The bundle keeps its code two folders below its assets, as this file is in a checkout.
export const ASSETS = new URL("../../assets/", import.meta.url);

/** A font or wasm file that ships with the program; scripts/assets.ts lists them. */
export function readAsset(name: string): Uint8Array<ArrayBuffer> {
  return Deno.readFileSync(new URL(name, ASSETS));
}

export function hasAsset(name: string): boolean {
  return fileInfo(new URL(name, ASSETS)) !== undefined;
}
