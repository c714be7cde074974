// Shows what Python drew, keeping focus, scroll and whatever did not change.
import { Idiomorph } from "idiomorph";
import { byId, dialog, isFramed, root } from "../common/dom.js";
import { showDialog } from "./dialog.js";

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function needsMorph(old, fresh) {
  const isSame = old instanceof Element && fresh instanceof Element && old.id && old.id === fresh.id;
  // Text areas are filled apart from the HTML, and a file picker cannot be filled at all.
  if (isSame && old.matches("textarea, [type=file]")) return false;
  return !old.isEqualNode(fresh);
}

/**
 * @param {Element} region
 * @param {string} html
 */
function morph(region, html) {
  // Given text, Idiomorph would make a new document to parse it in.
  const parsed = Object.assign(document.createElement("div"), { innerHTML: html });
  Idiomorph.morph(region, [...parsed.childNodes], { morphStyle: "innerHTML", callbacks: { beforeNodeMorphed: needsMorph } });
}

/** @type {Record<string, (...values: string[]) => void>} */
const AFTERWARDS = {
  say(text) {
    // Repeating the same words would otherwise go unannounced.
    const said = byId("said");
    said.textContent = said.textContent === text ? `${text}\u00a0` : text;
  },
  focus(id) {
    document.getElementById(id)?.focus();
  },
  fill(id, text) {
    const field = document.getElementById(id);
    if (field && "value" in field) field.value = text;
  },
  reveal(id) {
    // Measuring now would lay the page out twice.
    requestAnimationFrame(() => {
      const element = document.getElementById(id);
      if (!isFramed && element && element.getBoundingClientRect().top < 0) scrollTo(0, 0);
    });
  },
};

/**
 * A keyboard user whose button has gone carries on from where it was.
 * @param {Element} focused What had focus before painting.
 * @param {HTMLElement} region
 */
function recoverFocus(focused, region) {
  const isGone = !focused.isConnected || focused.matches(":disabled");
  const isShown = region !== dialog() || dialog().open;
  const hasMovedOn = document.activeElement !== focused && document.activeElement !== document.body;
  if (isGone && isShown && !hasMovedOn) region.focus({ preventScroll: true });
}

/** @param {Painting} painting */
export function paint([changed, traits, title, afterwards, isFirst]) {
  const focused = document.activeElement;
  const region = focused?.closest("[data-region]");

  for (const element of document.querySelectorAll("[data-region]")) {
    const html = changed[element.id] ?? (isFirst ? "" : null);
    if (html === null) continue;
    // A morph is slower than starting afresh, and worth it only where something may be kept.
    const isNewPage = element.id === "page" && traits.path !== root.dataset.path && !isFirst;
    if (html === "" || isNewPage || !element.hasChildNodes()) element.innerHTML = html;
    else morph(element, html);
  }
  for (const [name, value] of Object.entries(traits)) {
    if (root.dataset[name] !== value) root.dataset[name] = value;
  }
  if (document.title !== title) document.title = title;

  showDialog();
  if (focused && region instanceof HTMLElement) recoverFocus(focused, region);

  for (const [name, ...values] of afterwards) AFTERWARDS[name](...values);
}
