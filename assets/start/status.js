// Says how the start is going, and what to do when it fails.
import { DownloadError } from "./download.js";

export const ADVICE = {
  disk: "This page was opened as a file. Serve its folder instead: run “chancery serve”, or put it on any web host.",
  download: "Part of the app did not arrive. Check the connection, then try again.",
  stalled: "Nothing has happened for a while. Check the connection; the app will still open if the rest arrives.",
  other: "Try again. If that fails too, update this browser or use another one.",
};
const STALLED_MS = 25_000;
const DOWNLOAD_SHARE = 0.8;

const root = document.documentElement;
const progress = document.getElementById("start-progress");
const [bar, label] = progress.children;
let problem, watchdog;

function advance(value) {
  // Every redraw takes time from the start itself.
  if (value - bar.value > 0.04) bar.value = value;
  clearTimeout(watchdog);
  if (progress.hidden) return;
  watchdog = setTimeout(() => fail(new Error("The start-up stalled."), ADVICE.stalled), STALLED_MS);
}

export function beginProgress() {
  label.textContent = "Fetching the rules…";
  progress.hidden = false;
  advance(bar.value);
}

export const showDownloaded = (share) => advance(share * DOWNLOAD_SHARE);

export function showStarting() {
  label.textContent = "Starting… your taps are kept";
  advance(DOWNLOAD_SHARE);
}

export function fail(error, advice = error instanceof DownloadError ? ADVICE.download : ADVICE.other) {
  if (root.dataset.state !== "loading") return;
  root.dataset.state = "failed";
  progress.hidden = true;
  problem = document.getElementById("start-problem").content.firstElementChild.cloneNode(true);
  problem.querySelector("[data-advice]").textContent = advice;
  problem.querySelector("pre").textContent = error?.message ?? error;
  problem.querySelector("button").onclick = () => location.reload();
  document.body.append(problem);
}

// Python sets the state itself, once it can answer a tap.
export const whenReady = new Promise((resolve) => {
  new MutationObserver(() => {
    if (root.dataset.state !== "ready") return;
    clearTimeout(watchdog);
    progress.hidden = true;
    problem?.remove();
    resolve();
  }).observe(root, { attributeFilter: ["data-state"] });
});
