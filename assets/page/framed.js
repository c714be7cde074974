// Life in a frame: what becomes of rolls there, the way out to the full app, and what the host page is told.
const PROBE = "chancery-probe=1; SameSite=Strict";
const SHEET_HEIGHT = 520;

const root = document.documentElement;

// A browser takes a SameSite cookie in just those frames that share the site's own storage.
function probe() {
  try {
    localStorage.length;
    document.cookie = PROBE;
    const isSameSite = document.cookie.includes("chancery-probe");
    document.cookie = `${PROBE}; Max-Age=0`;
    return isSameSite ? "shared" : "apart";
  } catch {
    return "none";
  }
}

export const keeping = self === top ? "shared" : probe();

// The host page may be anyone's, so it hears of sizes, outcomes and faces, and of nothing in the campaign.
const tell = (chancery, details) => parent.postMessage({ chancery, ...details }, "*");

let told;

export function reportResult() {
  const result = document.querySelector("[data-roll] > .thrown");
  if (self === top || !result || result.id === told) return;
  told = result.id;
  const { outcome, faces } = result.dataset;
  const followUp = !result.id.endsWith(result.parentElement.dataset.roll);
  tell("result", { outcome, faces: faces.split(" ").filter(Boolean).map(Number), followUp });
}

export function reportHeight() {
  if (self === top || !root.dataset.embed) return;
  const [app, sheet] = ["app", "sheet"].map((id) => document.getElementById(id));
  const measure = () => Math.max(Math.ceil(app.getBoundingClientRect().height), sheet.open ? SHEET_HEIGHT : 0);
  const report = () => innerWidth && tell("height", { height: measure() });
  for (const element of [app, sheet]) new ResizeObserver(report).observe(element);
  // Observers sleep while a frame is out of sight, which is the best time to take its size.
  document.fonts.ready.then(report);
}

// A sandbox may refuse a new tab without a word, or put the new tab in the sandbox too.
addEventListener("click", (event) => {
  const link = event.target.closest("a[data-opens]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const tab = open(link.href);
  if (tab && origin !== "null") return void (tab.opener = null);
  const wayOut = document.getElementById("way-out");
  wayOut.hidden = false;
  wayOut.control.value = link.href;
  wayOut.control.focus();
});

addEventListener("focusin", ({ target }) => target.readOnly && target.select());
