// Python's work that can wait until a tap's frame is drawn, but not past the page's closing.

// Time enough for a slow tablet to draw the frame.
const DELAY_MS = 100;

/** @type {(() => void) | null} */
let waiting = null;

export function doWaitingWork() {
  const work = waiting;
  waiting = null;
  work?.();
}

/** @param {() => void} work It replaces any that is still waiting. */
export function soon(work) {
  if (!waiting) setTimeout(doWaitingWork, DELAY_MS);
  waiting = work;
}

addEventListener("pagehide", doWaitingWork);
