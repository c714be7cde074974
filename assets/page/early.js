// The page before Python starts: the screen as it was last seen, and picks that answer at once.
import { isEmbed } from "../start/patience.js";
import { REGIONS, savedPicture } from "./picture.js";

const PRESENTATION = /^(embed|theme|start)$/;
const NOT_TERMS = /^(game|task|each|simulate|utm_.*|fbclid|gclid)$/;

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const welcome = { bar: byId("bar").innerHTML, page: byId("page").innerHTML };

function show(regions, traits) {
  for (const name of [...REGIONS, "page"]) byId(name).innerHTML = regions[name] ?? "";
  Object.assign(root.dataset, traits);
}

function showTemplate(prefix, game) {
  const known = byId(prefix + game);
  const { content } = known ?? byId(prefix);
  const regions = Object.fromEntries(REGIONS.map((id) => [id, content.getElementById(id).innerHTML]));
  show(regions, { screen: "roller", game: known ? game : "" });
}

// Only enough to echo the link's own words. What they mean is for Python to say.
function skim(hash) {
  const text = hash.includes("=") ? hash : new URLSearchParams(`all=${hash}`).get("all");
  const [, path = "", query] = text.match(/^#?[/!]*(?:([^?&=]*?)\/?(?:\\?\?|%3f|&|$))?(.*)$/is);
  const values = new URLSearchParams(query.replace(/\\?&(amp;|#0*38;)*/gi, "&"));
  const pairs = [...values].map(([name, value]) => [name.trim().toLowerCase(), value.trim()]);
  return [path.toLowerCase() || "roll", new Map(pairs)];
}

function term([name, value]) {
  if (/^[-+−]?\d+$/.test(value)) return `${capital(name)} ${value.replace("-", "−")}`;
  return capital(name === "check" ? value.replace(/[\s+]+/g, "+") : value);
}

function echo(title, terms) {
  document.querySelector("[data-task]").textContent = title;
  document.querySelector("[data-terms]").textContent = terms.map(term).join(" · ");
}

function showLink(values) {
  const challenge = [...values].filter(([name]) => !PRESENTATION.test(name));
  const game = (values.get("game") ?? "").toLowerCase().replace(/[\s_]+/g, "-");
  showTemplate(isEmbed ? "first-embed-" : "first-waiting-", game);
  const titled = ["task", "challenge"].find((name) => values.get(name));
  const terms = challenge.filter(([name, value]) => value && name !== titled && !NOT_TERMS.test(name));
  echo(values.get("task") || capital(values.get("challenge") || "challenge"), terms);
  const fullApp = document.querySelector("[data-opens]");
  if (fullApp) fullApp.href = `${location.pathname}#/roll?${new URLSearchParams(challenge)}`;
}

export function showFirstScreen() {
  const [path, values] = skim(location.hash);
  const { traits, regions, hasPlayed } = savedPicture();
  const theme = values.get("theme")?.toLowerCase() ?? traits.theme ?? "auto";
  Object.assign(root.dataset, { theme, embed: isEmbed ? "1" : "" });
  if (path !== "roll") {
    show({ bar: isEmbed ? "" : welcome.bar }, { screen: "page" });
  } else if (values.size) {
    showLink(values);
  } else if (regions) {
    show(regions, { screen: "roller", game: traits.game });
  } else if (hasPlayed) {
    showTemplate("first-waiting-", traits.game ?? "");
    echo("Opening your campaign…", []);
  } else if (!byId("page").hasChildNodes()) {
    show(welcome, { screen: "page", game: "" });
  }
}

// Says whether the tap is worth keeping for Python.
export function actEarly(element) {
  if (element.dataset.leadsTo) {
    showTemplate("first-", element.dataset.leadsTo);
  } else if (element.hasAttribute("aria-pressed")) {
    for (const other of element.parentElement.children) other.setAttribute("aria-pressed", other === element);
    // Only Python can work out the new odds.
    document.querySelector(".chances")?.classList.add("outdated");
  } else if ("once" in element.dataset) {
    // An impatient second tap on Roll is not a second roll.
    if (element.classList.contains("pending")) return false;
    element.classList.add("pending");
  }
  return true;
}
