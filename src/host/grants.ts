import { type Allowlist, defaultAllowlist } from "./allowlist.ts";
import { HOME_FOLDER } from "./assets.ts";
import { absolutePath, isGranted, isInside } from "./paths.ts";

const ACCESSES = ["read", "write"] as const;

/** The folders that the permission flags really grant at this moment. */
export function grantedFolders(): Allowlist {
  // Deno cannot list its grants, so the build records the list that it baked in.
  const built = (globalThis as { nextpdfAllowlist?: Allowlist }).nextpdfAllowlist ?? defaultAllowlist(Deno.build.os);
  const [read, write] = ACCESSES.map((access) =>
    [...new Set(built[access].map((path) => absolutePath(path)))].filter((path) => isGranted(access, path))
  );
  return { read, write };
}

/**
 * Gives up every grant that the needed paths can do without, the widest first. Revoking a folder also revokes each
 * grant that contains it, and part of a grant cannot be revoked.
 */
export function keepOnlyGrantsFor(name: keyof Allowlist, needed: string[]): void {
  // A build with --allow-all is for network drives, which Deno opens only while every permission stands.
  if (Deno.permissions.querySync({ name }).state === "granted") return;
  const granted = grantedFolders()[name];
  // The portable form has a grant of its own for its code and assets; this keeps it from being revoked by accident.
  const own = name === "read" ? [HOME_FOLDER] : [];
  let kept = [...granted, ...own];
  for (const path of granted.toSorted((a, b) => a.length - b.length)) {
    const rest = kept.filter((grant) => !isInside(path, grant));
    if (![...needed, ...own].every((need) => rest.some((grant) => isInside(need, grant)))) continue;
    Deno.permissions.revokeSync({ name, path });
    kept = rest;
  }
}
