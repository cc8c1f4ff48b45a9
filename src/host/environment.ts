import type { ENVIRONMENT_NAMES } from "./allowlist.ts";

export type EnvironmentName = typeof ENVIRONMENT_NAMES[number];

/** An empty variable counts as unset, as CI systems leave a missing secret empty. */
export function environment(name: EnvironmentName): string | undefined {
  return Deno.env.get(name) || undefined;
}
