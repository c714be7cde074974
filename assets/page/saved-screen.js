// The roller as it was last seen, to show while Python starts.
// It is shown only while storage is as it was then, so a tap on it does what it appears to do.
import { byId, root } from "../common/dom.js";
import { Link } from "../common/link.js";
import { doWaitingWork } from "./soon.js";

/** @typedef {{traits?: {game?: string, theme?: string}, regions?: Regions, stamp?: number, campaign?: string}} Saved */

const KEY = "chancery:device:picture";
const TAB_KEY = "chancery:device:campaign";
const RESUME_KEYS = /^chancery:device:(view:.*|game|chosen|.*:character)$/;
const SAVE_DELAY_MS = 500;
export const REGIONS = ["bar", "party", "check", "roll-bar", "result-panel", "under-way", "recent"];

/**
 * Storage throws where it is blocked or full, and a saved screen is only a nicety.
 * @template Result
 * @param {() => Result} work
 */
function unlessRefused(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const storedKeys = () => unlessRefused(() => Object.keys(localStorage).sort()) ?? [];
/** The campaign that a reload of this tab opens, whichever the device played last. */
const tabCampaign = () => unlessRefused(() => sessionStorage.getItem(TAB_KEY)) ?? "";
const showsLink = () => new Link(location.hash).values.size > 0;

/** What a start would resume from. */
function resumePoint() {
  const keys = storedKeys().filter((key) => RESUME_KEYS.test(key));
  return keys.map((key) => localStorage.getItem(key)).join();
}

/** A campaign's keys are named after their contents, so they change when it does. */
function campaignKeys() {
  const keys = storedKeys().filter((key) => key.startsWith("chancery:campaign:"));
  return keys.join();
}

/** @returns {Saved} */
const read = () => unlessRefused(() => JSON.parse(localStorage.getItem(KEY) ?? "{}")) ?? {};

/** A hash of this release and of all that the roller is drawn from. */
function stamp() {
  const text = import.meta.url + resumePoint() + campaignKeys();
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}

export function savedScreen() {
  const saved = read();
  return {
    game: LINK_TABLE.games.find((game) => game === saved.traits?.game) ?? "",
    theme: saved.traits?.theme ?? "auto",
    regions: saved.stamp === stamp() && ["", saved.campaign].includes(tabCampaign()) ? saved.regions : undefined,
    hasPlayed: Boolean(resumePoint() || campaignKeys()),
  };
}

// The resume point that gives this tab's screen, or null while it shows what a link put there.
let ownResumePoint = showsLink() ? null : resumePoint();
let wasTapped = false;
let timer = 0;

function save() {
  clearTimeout(timer);
  timer = 0;
  // It stores what the stamp is made from.
  doWaitingWork();
  if (wasTapped) ownResumePoint = resumePoint();
  wasTapped = false;
  const { game, screen, theme, embed } = root.dataset;
  if (embed || ownResumePoint !== resumePoint() || !(game || read().traits)) return;
  const regions = REGIONS.map((id) => [id, byId(id).innerHTML.replace(" thrown", " old")]);
  // Another page leaves the saved roller as it was; its stamp says whether it still holds.
  const shown = { stamp: stamp(), campaign: tabCampaign(), regions: Object.fromEntries(regions) };
  const roller = screen === "roller" ? shown : read();
  unlessRefused(() => localStorage.setItem(KEY, JSON.stringify({ ...roller, traits: { game, theme } })));
}

/** @param {{afterTap: boolean}} cause */
export function saveScreenSoon({ afterTap }) {
  wasTapped ||= afterTap;
  clearTimeout(timer);
  timer = setTimeout(save, SAVE_DELAY_MS);
}

addEventListener("hashchange", () => {
  if (!showsLink()) return;
  ownResumePoint = null;
  wasTapped = false;
});
addEventListener("pagehide", () => {
  if (timer) save();
});
