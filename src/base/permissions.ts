/** What an encrypted PDF may allow without its owner password, by bit position from 1 (ISO 32000-2, table 22). */
const BITS = { print: [3, 12], modify: [4], copy: [5], annotate: [6], fill_forms: [9], assemble: [11] };

export type Permission = keyof typeof BITS;
export const PERMISSIONS = Object.keys(BITS) as Permission[];

export function permissionsIn(flags: number): Permission[] {
  return PERMISSIONS.filter((name) => flags & 1 << BITS[name][0] - 1);
}

/** The bits that are not ours to choose stay set, among them that for screen readers. */
export function permissionFlags(allowed: readonly Permission[]): number {
  const withheld = PERMISSIONS.filter((name) => !allowed.includes(name)).flatMap((name) => BITS[name]);
  return withheld.reduce((flags, bit) => flags & ~(1 << bit - 1), -4);
}
