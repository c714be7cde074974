// Shows what Python drew, keeping focus, scroll and whatever did not change.
import { Idiomorph } from "idiomorph";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);

const OPTIONS = {
  morphStyle: "innerHTML",
  callbacks: {
    // Text areas are filled apart from the HTML, and a file picker cannot be filled at all.
    beforeNodeMorphed: (old, fresh) =>
      !(old.id && old.id === fresh.id && old.matches("textarea, [type=file]")) && !old.isEqualNode(fresh),
  },
};

const AFTERWARDS = {
  // Repeating the same words would otherwise go unannounced.
  say: (text) => (byId("said").textContent = byId("said").textContent === text ? `${text}\u00a0` : text),
  focus: (id) => byId(id)?.focus(),
  fill: (id, text) => byId(id) && (byId(id).value = text),
  // Measuring now would lay the page out twice.
  reveal: (id) =>
    requestAnimationFrame(() => {
      if (self === top && byId(id)?.getBoundingClientRect().top < 0) scrollTo(0, 0);
    }),
};

export function paint(json) {
  const [changed, traits, title, afterwards, isFirst] = JSON.parse(json);
  const focused = document.activeElement;
  const region = focused?.closest("[data-region]");

  for (const element of document.querySelectorAll("[data-region]")) {
    const html = changed[element.id] ?? (isFirst ? "" : null);
    if (html === null) continue;
    // A morph is slower than starting afresh, and worth it only where something may be kept.
    const isNewPage = element.id === "page" && traits.path !== root.dataset.path && !isFirst;
    if (html === "" || isNewPage || !element.hasChildNodes()) element.innerHTML = html;
    else Idiomorph.morph(element, html, OPTIONS);
  }
  for (const [name, value] of Object.entries(traits)) if (root.dataset[name] !== value) root.dataset[name] = value;
  if (document.title !== title) document.title = title;

  const sheet = byId("sheet");
  if (sheet.hasChildNodes() && !sheet.open) sheet.showModal();
  if (!sheet.hasChildNodes() && sheet.open) sheet.close();
  // A keyboard user whose button has gone carries on from where it was.
  const isLost = region && (!focused.isConnected || focused.disabled) && (region !== sheet || sheet.open);
  if (isLost && [focused, document.body].includes(document.activeElement)) region.focus({ preventScroll: true });

  for (const [name, ...values] of afterwards) AFTERWARDS[name](...values);
}
