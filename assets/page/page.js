// The bridge between Python and the page. It runs first, so that no tap waits for Python to be heard.
import { cipher } from "./cipher.js";
import { actEarly, showFirstScreen } from "./early.js";
import { keeping, reportHeight, reportResult } from "./framed.js";
import { watchKeyboard } from "./keyboard.js";
import { borrow, isBorrower, isLender, lend } from "./lending.js";
import { listen } from "./listen.js";
import { paint } from "./paint.js";
import { keepPicture } from "./picture.js";

const waiting = [];
let python;

function send(element, ...message) {
  if (python) {
    python(...message);
    keepPicture(true);
  } else if (actEarly(element)) {
    waiting.push(message);
  }
}

function connect(tap) {
  python = tap;
  if (tap) for (const message of waiting.splice(0)) send(null, ...message);
}

function show(json) {
  paint(json);
  reportResult();
  keepPicture(false);
}

function watchStorage(storageChanged) {
  // Sealing a chunk changes hundreds of keys at once, and one look at storage covers them all.
  let timer;
  addEventListener("storage", ({ key }) => {
    if (timer || (key !== null && !key.startsWith("chancery:campaign:"))) return;
    timer = setTimeout(() => {
      timer = null;
      storageChanged();
    }, 20);
  });
}

addEventListener("hashchange", ({ oldURL, newURL }) => {
  if (python || isLender) return;
  // A tap was meant for the check then on screen. A link, coming or going, puts another there.
  if (`${oldURL}${newURL}`.includes("=")) waiting.length = 0;
  showFirstScreen();
});

const page = isLender ? lend() : { connect, paint: show };
document.documentElement.dataset.keeping = keeping;
if (!isLender) {
  showFirstScreen();
  listen(send);
  watchKeyboard();
  reportHeight();
}
if (isBorrower) borrow(connect, show);
window.chancery = {
  cipher,
  keeping,
  paint: page.paint,
  connect(tap, storageChanged) {
    page.connect(tap);
    watchStorage(storageChanged);
  },
};
