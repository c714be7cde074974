// A few listeners for the whole page. An element says what it does in a data attribute; Python does it.
import { root, targetOf } from "../common/dom.js";

const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 30;
export const DISMISS_DIALOG = '["widgets.dialogs:dismiss"]';

/**
 * A tap, and what it was on. A redraw may give an element another meaning, so that is told by its name.
 * @typedef {{timeStamp: number, x: number, y: number, name: string, action: string, isOnce: boolean}} Touch
 */

/** @type {Touch} */
let last = { timeStamp: -Infinity, x: 0, y: 0, name: "", action: "", isOnce: false };

/**
 * The second half of a double tap is dropped if it would repeat something that is done once, or if the first
 * half has put something else under the finger. A stepper or a key can still be tapped quickly.
 * @param {MouseEvent} event
 * @param {HTMLElement} control
 */
function isEcho(event, control) {
  const name = control.getAttribute("aria-label") ?? control.textContent;
  const action = control.dataset.do ?? "";
  const { timeStamp, clientX: x, clientY: y } = event;
  const isByPointer = event.detail > 0;
  const isSameSpot = isByPointer && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
  const isRepeat = last.isOnce && (isSameSpot || action === last.action);
  const wasUncovered = isSameSpot && name !== last.name;
  if (timeStamp - last.timeStamp < DOUBLE_TAP_MS && (isRepeat || wasUncovered)) return true;
  last = { timeStamp, x, y, name, action, isOnce: "once" in control.dataset };
  return false;
}

/**
 * @param {KeyboardEvent} event
 * @param {() => void} dismiss
 */
function shortcut(event, dismiss) {
  const isLetter = /^[a-z]$/i.test(event.key);
  const typing = targetOf(event).closest("input, textarea");
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing;
  const isWanted = event.key === "Escape" || (isLetter && !typing && root.dataset.shortcuts !== "off");
  if (modified || !isWanted) return;
  const within = document.querySelector("dialog[open]") ?? document;
  const button = within.querySelector(`[aria-keyshortcuts="${event.key}" i]`);
  const dismisses = event.key === "Escape" && within !== document;
  if (!button && !dismisses) return;
  event.preventDefault();
  if (button instanceof HTMLElement) button.click();
  else dismiss();
}

/** @param {(element: HTMLElement, ...tap: Tap) => void} send */
export function listen(send) {
  addEventListener("click", (event) => {
    const control = /** @type {HTMLElement | null} */ (targetOf(event).closest("[data-do], a[href], #backdrop"));
    if (!control || control.matches(":disabled")) return;
    const action = control.id === "backdrop" ? DISMISS_DIALOG : control.dataset.do;
    if (isEcho(event, control)) event.preventDefault();
    else if (action) send(control, action);
  });

  addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.dataset.type) send(field, field.dataset.type, field.value);
  });

  addEventListener("focusin", (event) => {
    const target = targetOf(event);
    const action = target.dataset?.focus;
    // Painting moves focus, and Python is not to be entered twice.
    if (action) queueMicrotask(() => send(target, action));
  });

  // No <form>: a sandboxed frame would swallow its submit event.
  addEventListener("keydown", (event) => {
    const target = targetOf(event);
    const submits = event.key === "Enter" && target.dataset.type && !event.isComposing;
    if (!submits) return shortcut(event, () => send(root, DISMISS_DIALOG));
    if (target.matches("[type=file], textarea")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (target.dataset.enter) send(target, target.dataset.enter);
    else target.blur();
  });
}
