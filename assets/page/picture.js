// The roller as it was last seen, to show while Python starts.
// It is shown only while storage is as it was then, so a tap on it does what it appears to do.
const PICTURE = "chancery:device:picture";
const RESUMED = /^chancery:device:(view:.*|game|chosen|.*:character)$/;
const PICTURE_MS = 500;
export const REGIONS = ["bar", "party", "calls", "setup", "stage", "recent", "dock"];

const root = document.documentElement;

// Storage throws where it is blocked or full, and a picture is only a nicety.
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const keys = () => attempt(() => Object.keys(localStorage).sort()) ?? [];
const notes = () => keys().filter((key) => RESUMED.test(key)).map((key) => localStorage.getItem(key)).join();
// A campaign's keys are named after their contents.
const entries = () => keys().filter((key) => key.startsWith("chancery:campaign:")).join();
const saved = () => attempt(() => JSON.parse(localStorage.getItem(PICTURE))) ?? {};

function stamp() {
  const text = import.meta.url + notes() + entries();
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}

export function savedPicture() {
  const { traits = {}, regions, stamp: then } = saved();
  return { traits, regions: then === stamp() ? regions : null, hasPlayed: Boolean(notes() || entries()) };
}

// The notes from which a start would resume this tab's screen, or null while it shows what a link put there.
let ownNotes = location.hash.includes("=") ? null : notes();
let wasTapped = false;
let timer;

function takePicture() {
  clearTimeout(timer);
  timer = null;
  if (wasTapped) ownNotes = notes();
  wasTapped = false;
  const { game, screen, theme, embed } = root.dataset;
  if (embed || ownNotes !== notes() || !(game || saved().traits)) return;
  const regions = REGIONS.map((id) => [id, document.getElementById(id).innerHTML.replace(" thrown", "")]);
  // Another page leaves the picture as it was; its stamp says whether it still holds.
  const roller = screen === "roller" ? { stamp: stamp(), regions: Object.fromEntries(regions) } : saved();
  attempt(() => localStorage.setItem(PICTURE, JSON.stringify({ ...roller, traits: { game, theme } })));
}

export function keepPicture(afterTap) {
  wasTapped ||= afterTap;
  clearTimeout(timer);
  timer = setTimeout(takePicture, PICTURE_MS);
}

addEventListener("hashchange", () => {
  if (location.hash.includes("=")) [ownNotes, wasTapped] = [null, false];
});
addEventListener("pagehide", () => timer && takePicture());
