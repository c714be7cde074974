// Runs in the page. Times taps and keystrokes from the event until the frame that shows them is drawn.
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

// Acting inside a frame leaves out the wait for the next one.
const timed = (act) =>
  new Promise((done) =>
    requestAnimationFrame(() => {
      const start = performance.now();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done(performance.now() - start);
      act();
      port2.postMessage(null);
    }),
  );

const typeInto = (field, text) => {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
};

Object.assign(window, { timed, typeInto });

window.timeRolls = async (count) => {
  const times = [];
  while (times.length < count) {
    times.push(await timed(() => document.querySelector("[data-testid=roll]").click()));
    await pause(600);
  }
  return times;
};

// Visits each route in turn, and there taps the kind of control that it has tapped least so far.
window.wander = async ({ routes, steps, words, avoided }) => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  // The same dice each time lead to the same screens, so that two runs can be compared.
  crypto.getRandomValues = (bytes) => (bytes.set(bytes.map(() => random() * 256)), bytes);
  const kindOf = (control) => {
    const [name, inner] = JSON.parse(control.dataset.do ?? control.dataset.type);
    return name === "widgets.dialogs:_open" ? inner : name;
  };
  const samples = [];
  const uses = {};
  for (const route of routes) {
    history.replaceState(null, "", `#/${route}`);
    samples.push([route, "open", await timed(() => dispatchEvent(new HashChangeEvent("hashchange")))]);
    for (let step = 0; step < (route === "roll" ? 5 * steps : steps) && location.hash === `#/${route}`; step++) {
      while (document.querySelector("#dialog progress")) await pause(100);
      const within = document.querySelector("dialog[open]") ?? document.querySelector("main");
      const controls = [...within.querySelectorAll("button[data-do]:enabled, input[type=text][data-type]")]
        .filter((control) => !new RegExp(avoided).test(kindOf(control)))
        .map((control) => [(uses[kindOf(control)] ?? 0) + 3 * random(), control]);
      if (!controls.length) break;
      const [, control] = controls.sort(([first], [second]) => first - second)[0];
      const kind = kindOf(control);
      uses[kind] = (uses[kind] ?? 0) + 1;
      const text = words[Math.floor(random() * words.length)];
      samples.push([route, kind, await timed(() => (control.dataset.do ? control.click() : typeInto(control, text)))]);
      await pause("once" in control.dataset ? 550 : 60);
    }
  }
  return samples;
};
