// The page before Python starts: the screen as it was last seen, and picks that answer at once.
const PICTURE = "chancery:device:picture";
const REGIONS = ["bar", "party", "setup", "stage", "recent", "dock"];
const PICTURE_MS = 500;

const root = document.documentElement;
const byId = (id) => document.getElementById(id);

// Storage throws where it is blocked or full, and a picture is only a nicety.
function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

function show(regions, traits) {
  for (const name of [...REGIONS, "page"]) byId(name).innerHTML = regions[name] ?? "";
  Object.assign(root.dataset, traits);
}

function showTemplate(name, traits) {
  const { content } = byId(`first-${name}`);
  show(Object.fromEntries(REGIONS.map((id) => [id, content.getElementById(id).innerHTML])), traits);
}

export function showFirstScreen() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const picture = attempt(() => JSON.parse(localStorage.getItem(PICTURE)));
  if (picture?.traits?.theme) root.dataset.theme = picture.traits.theme;
  if (path && path.toLowerCase() !== "roll") {
    show({ bar: byId("bar").innerHTML }, {});
  } else if (query) {
    const values = new URLSearchParams(query.replaceAll("&amp;", "&"));
    showTemplate("link", { screen: "roller", game: values.get("game")?.toLowerCase() ?? "" });
    document.querySelector("[data-task]").textContent = values.get("task") ?? "";
  } else if (picture?.release === import.meta.url) {
    attempt(() => show(picture.regions, picture.traits));
  }
}

// Says whether the tap is worth keeping for Python.
export function actEarly(element) {
  if (element.dataset.leadsTo) {
    showTemplate(element.dataset.leadsTo, { screen: "roller", game: element.dataset.leadsTo });
  } else if (element.hasAttribute("aria-pressed")) {
    for (const other of element.parentElement.children) other.setAttribute("aria-pressed", other === element);
  } else if ("once" in element.dataset) {
    // An impatient second tap on Roll is not a second roll.
    if (element.classList.contains("pending")) return false;
    element.classList.add("pending");
  }
  return true;
}

let timer;

function takePicture() {
  clearTimeout(timer);
  timer = null;
  if (root.dataset.state !== "ready" || root.dataset.embed) return;
  const { game, screen, theme } = root.dataset;
  const regions = Object.fromEntries(REGIONS.map((id) => [id, byId(id).innerHTML.replace(" thrown", "")]));
  const before = attempt(() => JSON.parse(localStorage.getItem(PICTURE)));
  // Another page of the same campaign leaves the roller as it was.
  const kept = before?.traits?.game === game ? before : {};
  const picture = screen === "roller" ? { release: import.meta.url, regions } : kept;
  attempt(() => localStorage.setItem(PICTURE, JSON.stringify({ ...picture, traits: { game, screen: "roller", theme } })));
}

export function keepPicture() {
  clearTimeout(timer);
  timer = setTimeout(takePicture, PICTURE_MS);
}

addEventListener("pagehide", () => timer && takePicture());
