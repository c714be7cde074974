// Safari lays its keyboard over the page without resizing it. This says how much is covered, so Roll can move up.
export function watchKeyboard() {
  const root = document.documentElement;

  function measure() {
    const isTyping = document.activeElement?.matches("input, textarea") && visualViewport.scale < 1.01;
    const covered = isTyping ? Math.round(innerHeight - visualViewport.height - visualViewport.offsetTop) : 0;
    root.toggleAttribute("data-covered", covered > 100);
    root.style.setProperty("--covered", `${covered > 100 ? covered : 0}px`);
  }

  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, measure);
}
