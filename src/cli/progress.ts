import { elapsedSeconds } from "../host/clock.ts";
import { isTerminal, writeStderr } from "../host/stdio.ts";

const QUIET_SECONDS = 0.5;
const REDRAW_SECONDS = 0.1;
const BAR_WIDTH = 24;

export interface Progress {
  update(done: number, total?: number): void;
  /** Wipes the bar, so that a message can be printed. */
  clear(): void;
}

/** A bar on stderr, drawn only on a terminal and only once the work has proved long. */
export function progressBar(): Progress {
  let nextDraw = isTerminal("stderr") ? elapsedSeconds() + QUIET_SECONDS : Infinity;
  let drawn = false;
  return {
    update(done: number, total?: number): void {
      if (elapsedSeconds() < nextDraw) return;
      nextDraw = elapsedSeconds() + REDRAW_SECONDS;
      writeStderr(`\r[${barOf(done, total).padEnd(BAR_WIDTH)}] ${done}${total ? `/${total}` : ""}\x1b[K`);
      drawn = true;
    },
    clear(): void {
      if (drawn) writeStderr("\r\x1b[K");
      drawn = false;
    },
  };
}

/** Where the end is not known, a mark travels along the bar. */
function barOf(done: number, total: number | undefined): string {
  if (total) return "#".repeat(Math.round(BAR_WIDTH * Math.min(1, done / total)));
  return "#".padStart(1 + Math.floor(elapsedSeconds() / REDRAW_SECONDS) % BAR_WIDTH);
}
