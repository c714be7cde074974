// An embed costs its wiki page nothing until it is seen, and no Python until it is touched.

// Wiki editors escape links, sometimes twice, so escapes are undone until none is left.
function unescaped(text) {
  const plainer = text
    .replace(/%([0-7][0-9a-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/&(amp|#0*38|#x0*26);/gi, "&");
  return plainer === text ? text : unescaped(plainer);
}

const fragment = unescaped(location.hash.slice(0, 10_000)).replace(/[\s+]/g, "");
const hasFlag = (name) => new RegExp(`[?&]${name}=(1|true|yes|on)(&|$)`, "i").test(fragment);

export const isEmbed = hasFlag("embed");
const waits = isEmbed && !hasFlag("start");

export const whenInView = () =>
  new Promise((resolve) => {
    // The one-line script's rollers borrow another frame's Python, and never start their own.
    if (location.search === "?borrow") return;
    // That frame is never seen itself, and is made only once a roller is.
    if (!waits || self.name === "chancery-lender") return resolve();
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement);
  });

export const whenWanted = () =>
  new Promise((resolve) => {
    if (!waits) return resolve();
    // A finger that only scrolls the wiki past the frame makes none of these.
    for (const type of ["click", "keydown", "input"]) addEventListener(type, resolve, { once: true, capture: true });
  });
