// The bridge between Python and the page. It runs first, so that no tap waits for Python to be heard.
import { actEarly, keepPicture, showFirstScreen } from "./early.js";
import { listen } from "./listen.js";
import { paint } from "./paint.js";

const waiting = [];
let python;

function send(element, ...message) {
  if (python) python(...message);
  else if (actEarly(element)) waiting.push(message);
  keepPicture();
}

function connect(tap, storageChanged) {
  python = tap;
  for (const message of waiting.splice(0)) tap(...message);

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

showFirstScreen();
listen(send);
window.chancery = { connect, paint, keeping: "shared" };
