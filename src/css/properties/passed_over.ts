// The properties that are left out without a warning.

/** Each name stands for the longhands that begin with it, too. */
function family(names: string): RegExp {
  return new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})(?:-|$)`);
}

/** Motion, interaction, speech, and hints to a screen. Backgrounds always print. */
export const NOT_ON_PAPER = family(`
  animation transition view-transition view-timeline timeline-scope will-change interpolate-size
  cursor caret pointer-events user-select user-drag touch-action resize nav ime-mode interactivity tap-highlight-color
  scroll scrollbar overscroll-behavior overflow-anchor overflow-scrolling
  speak speech-rate voice volume pause rest cue azimuth elevation pitch play-during richness stress
  color-scheme supported-color-schemes forced-color-adjust print-color-adjust color-adjust
  image-rendering text-size-adjust font-smooth font-smoothing font-display font-optical-sizing text-decoration-skip
  backface-visibility content-visibility contain-intrinsic container behavior
`);

/** A drawing reads these for itself. */
export const OF_SVG = family(`
  fill stroke stop flood lighting-color marker clip-rule paint-order vector-effect shape-rendering color-interpolation
  color-rendering text-anchor dominant-baseline alignment-baseline baseline-shift
`);

/** Office's properties have no dash before their prefix, and `_` marks those for old browsers. */
export const VENDOR_PREFIX = /^(?:-[a-z]+-|mso-|_)/;

/** With one of these values, a property that we lack asks for what happens anyway. */
export function isNeutral(name: string, value: string): boolean {
  return /^(?:none|normal|auto|initial|unset|inherit|revert|revert-layer|horizontal-tb|mixed|flat|from-image|)$/.test(
    value,
  ) ||
    /^(?:zoom: (?:1|100%)|text-justify: inter-word|footnote-display: block)$/.test(`${name}: ${value}`);
}
