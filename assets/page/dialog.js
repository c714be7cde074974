// Opens and closes the page's dialog, and keeps the keyboard and taps inside it.
// `showModal` would do this, but it restyles the whole page at each opening and closing. The backdrop stops taps
// instead, and `aria-modal` tells screen readers.
import { dialog } from "../common/dom.js";

const STOPS = "button:enabled, input:enabled, textarea:enabled, summary, a[href], [tabindex='0']";

/** @type {Element | null} */
let opener = null;

/** Call after each paint. The dialog is open for as long as it has something in it. */
export function showDialog() {
  const element = dialog();
  if (element.hasChildNodes() === element.open) return;
  if (element.open) {
    element.close();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  } else {
    opener = document.activeElement;
    element.show();
  }
}

/** The places that Tab stops at, in order. */
function stops() {
  const all = /** @type {NodeListOf<HTMLElement>} */ (dialog().querySelectorAll(STOPS));
  return [...all].filter((stop) => stop.getClientRects().length);
}

/** @param {KeyboardEvent} event */
function wrapTab(event) {
  if (event.key !== "Tab" || !dialog().open) return;
  const inOrder = event.shiftKey ? stops().reverse() : stops();
  const isAtEnd = document.activeElement === inOrder.at(-1);
  if (!isAtEnd && dialog().querySelector(":focus")) return;
  event.preventDefault();
  inOrder[0]?.focus();
}

/** @param {EventTarget | null} target */
const isBehind = (target) => dialog().open && target instanceof Element && !target.closest("#dialog, #backdrop");

/**
 * Focus can also arrive from the browser's own controls, or from a host page.
 * @param {FocusEvent} event
 */
function turnFocusBack(event) {
  if (!isBehind(event.target)) return;
  event.stopImmediatePropagation();
  const left = event.relatedTarget;
  (left instanceof HTMLElement && dialog().contains(left) ? left : dialog()).focus();
}

/**
 * Voice control can press a button that the backdrop covers.
 * @param {MouseEvent} event
 */
function refuseClick(event) {
  if (!event.isTrusted || !isBehind(event.target)) return;
  event.stopImmediatePropagation();
  event.preventDefault();
}

export function keepToDialog() {
  addEventListener("keydown", wrapTab);
  addEventListener("focusin", turnFocusBack, true);
  addEventListener("click", refuseClick, true);
}
