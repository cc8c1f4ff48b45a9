/** From lowest to highest. */
export const RISKS = ["safe", "caution", "review", "approval_required"] as const;
export type Risk = typeof RISKS[number];

export function isAtLeast(risk: Risk, floor: Risk): boolean {
  return RISKS.indexOf(risk) >= RISKS.indexOf(floor);
}
