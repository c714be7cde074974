// One Python for a whole wiki page. Each of the one-line script's rollers borrows it from a single unseen frame.
// They speak frame to frame, within this origin, so the host page can neither listen nor give orders.
// A sandboxed page has no origin to check, and no stored campaign either.
const OWN_ORIGIN = origin === "null" ? "*" : origin;
const ASK_MS = 60;

const root = document.documentElement;
const post = (frame, message) => frame.postMessage(message, OWN_ORIGIN);

export const isBorrower = location.search === "?borrow";
export const isLender = self.name === "chancery-lender";

function hear(kind, handle) {
  addEventListener("message", (event) => {
    if (event.origin === origin && event.source !== parent && event.data?.lending === kind) handle(event.data, event.source);
  });
}

export function lend() {
  const regions = {};
  let python, borrower, handled, rest, afterwards = [], isBusy = false;

  function show() {
    if (borrower) post(borrower, { lending: "paint", handled, page: [regions, ...rest], afterwards });
    afterwards = [];
  }

  hear("wanted", (_, frame) => {
    // To the start-up script, this is the first touch.
    document.body.click();
    post(frame, { lending: "state", isReady: Boolean(python), problem: document.querySelector(".start-problem")?.outerHTML });
  });
  hear("retry", () => python || location.reload());
  hear("tap", ({ hash, number, message }, frame) => {
    isBusy = true;
    if (frame !== borrower || hash !== location.hash) {
      history.replaceState(null, "", hash);
      dispatchEvent(new HashChangeEvent("hashchange"));
    }
    [borrower, handled] = [frame, number];
    if (message) python(...message);
    isBusy = false;
    show();
  });

  return {
    connect: (tap) => (python = tap),
    paint(json) {
      const [changed, traits, title, more] = JSON.parse(json);
      Object.assign(regions, changed);
      rest = [traits, title];
      afterwards.push(...more);
      if (!isBusy) show();
    },
  };
}

// `connect` and `paint` are the page's own, and are called as Python would call them.
export function borrow(connect, paint) {
  const progress = document.getElementById("start-progress");
  let lender, asking, sent = 0, afterwards = [];

  const tap = (...message) =>
    post(lender, { lending: "tap", hash: location.hash, number: ++sent, message: message.length ? message : null });

  function want() {
    if (asking || (lender && !lender.closed)) return;
    connect(null);
    progress.lastChild.textContent = "Starting… your taps are kept";
    progress.firstChild.removeAttribute("value");
    progress.hidden = false;
    const ask = () => Array.from({ length: parent.length }, (_, index) => post(parent[index], { lending: "wanted" }));
    asking = setInterval(ask, ASK_MS);
    ask();
  }

  hear("state", ({ isReady, problem }, frame) => {
    if (!asking) return;
    if (isReady) {
      clearInterval(asking);
      [lender, asking, progress.hidden] = [frame, null, true];
      document.querySelector("body > .start-problem")?.remove();
      tap();
      connect(tap);
    } else if (problem && root.dataset.state === "loading") {
      [root.dataset.state, progress.hidden] = ["failed", true];
      document.body.insertAdjacentHTML("beforeend", problem);
      document.querySelector("body > .start-problem button").onclick = () => {
        post(frame, { lending: "retry" });
        location.reload();
      };
    }
  });

  hear("paint", (answer) => {
    afterwards.push(...answer.afterwards);
    // An answer to an earlier keystroke would wipe out the later ones.
    if (answer.handled !== sent) return;
    paint(JSON.stringify([...answer.page, afterwards.splice(0), true]));
    if (root.dataset.state !== "ready") performance.mark("chancery:ready");
    root.dataset.state = "ready";
  });

  for (const type of ["click", "input"]) addEventListener(type, want, true);
}
