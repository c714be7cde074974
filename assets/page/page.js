// The bridge between Python and the page. It runs first, so that no tap waits for Python to be heard.
import { root } from "../common/dom.js";
import { Link } from "../common/link.js";
import { isBorrower, isLender } from "../common/roles.js";
import { followDialog, watchBack } from "./back.js";
import { cipher } from "./cipher.js";
import { keepToDialog } from "./dialog.js";
import { actEarly, showFirstScreen } from "./early.js";
import { keeping, reportHeight, reportResult } from "./framed.js";
import { watchKeyboard } from "./keyboard.js";
import { DISMISS_DIALOG, listen } from "./listen.js";
import { paint } from "./paint.js";
import { saveScreenSoon } from "./saved-screen.js";
import { borrow, lend } from "./shared-interpreter.js";
import { soon } from "./soon.js";
import { keepAwake, watchWakeLock } from "./wake-lock.js";

const STORAGE_DELAY_MS = 20;

/** @type {Tap[]} */
const waiting = [];
/** @type {TapHandler | null} */
let python = null;

/** @param {Tap} tap */
function deliver(tap) {
  python?.(...tap);
  saveScreenSoon({ afterTap: true });
}

/**
 * @param {HTMLElement} element
 * @param {Tap} tap
 */
function send(element, ...tap) {
  if (python) deliver(tap);
  else if (actEarly(element)) waiting.push(tap);
}

/** @param {TapHandler | null} handler */
function connect(handler) {
  python = handler;
  if (handler) waiting.splice(0).forEach(deliver);
}

/** @param {Painting} painting */
function show(painting) {
  paint(painting);
  followDialog();
  reportResult();
  saveScreenSoon({ afterTap: false });
}

/** @param {() => void} storageChanged */
function watchStorage(storageChanged) {
  // Sealing a chunk changes hundreds of keys at once, and one look at storage covers them all.
  let timer = 0;
  addEventListener("storage", ({ key }) => {
    if (timer || (key !== null && !key.startsWith("chancery:campaign:"))) return;
    timer = setTimeout(() => {
      timer = 0;
      storageChanged();
    }, STORAGE_DELAY_MS);
  });
}

addEventListener("hashchange", ({ oldURL, newURL }) => {
  if (python || isLender) return;
  // A tap was meant for the check then on screen. A link, coming or going, puts another there.
  if ([oldURL, newURL].some((address) => new Link(new URL(address).hash).values.size)) waiting.length = 0;
  showFirstScreen();
});

const page = isLender ? lend() : { connect, paint: show };
root.dataset.keeping = keeping;
if (!isLender) {
  showFirstScreen();
  keepToDialog();
  listen(send);
  watchBack(() => send(root, DISMISS_DIALOG));
  watchKeyboard();
  reportHeight();
}
if (isBorrower) borrow(connect, show);

// What Python calls, as `window.chancery`.
const bridge = {
  cipher,
  keeping,
  keepAwake,
  soon,
  watchWakeLock,
  /** @param {string} json A Painting. */
  paint: (json) => page.paint(JSON.parse(json)),
  /**
   * @param {TapHandler} handler
   * @param {() => void} storageChanged
   */
  connect(handler, storageChanged) {
    page.connect(handler);
    watchStorage(storageChanged);
  },
};
Object.assign(window, { chancery: bridge });
