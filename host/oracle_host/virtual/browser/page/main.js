// Joins the page to the table: what to show comes in, and the visitor's actions go out.

const element = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const announcer = new Announcer(element("spoken"));
const piezo = new Piezo();
const shown = { labels: [], captions: [], lamps: [], tossed: [], lesson: [] };
let language = 0; // which of the exhibit's languages the page is in
let send = () => {};
const switches = new Switches((message) => send(message));

function show(changes) {
  Object.assign(shown, changes);
  const changed = (...keys) => keys.some((key) => key in changes);
  if (changed("unsaved")) [element("privacy").hidden, element("not-saving").hidden] = [true, false];
  if (changed("mains")) enableControls();
  if (!shown.setup) return; // the table has not yet answered
  if (changed("setup")) showSetup(shown.setup);
  if (changed("labels")) showLabels();
  if (changed("picture")) paintLeds(all("canvas"), shown.picture, shown.setup.full_level);
  if (changed("captions", "lamps", "labels")) showCaptions();
  if (changed("lesson", "labels")) showLesson();
  if (changes.lesson?.length) element("answer").scrollIntoView({ block: "nearest" });
  if (changed("tone")) piezo.sound(shown.tone);
  if (changed("tossed")) mark("tossed", shown.tossed);
}

function showSetup({ machine, layout }) {
  element("stage").dataset.layout = layout;
  element("machine").value = machine;
  if (element("layout")) element("layout").value = layout;
}

function showLabels() {
  const labels = shown.labels[language];
  for (const part of all("[data-say]")) part.textContent = labels[part.dataset.say];
  document.documentElement.lang = labels["language.code"];
  document.title = labels["exhibit.name"];
  const other = shown.labels[1 - language]?.["language.code"];
  if (other) element("language").textContent = other.toUpperCase();
}

function enableControls() {
  if (!shown.mains) switches.letGo();
  for (const control of all("select, input, #judge")) control.disabled = Boolean(shown.stopped);
  for (const button of all("[data-switch], #coin")) button.disabled = !shown.mains;
  if (element("mains")) element("mains").checked = shown.mains;
  if (shown.stopped) element("stopped").hidden = false;
}

function showCaptions() {
  all(".caption").forEach((line, place) => {
    const its = place ? 1 - language : language;
    line.lang = shown.labels[its]["language.code"];
    [...line.children].forEach((part, n) => (part.textContent = shown.captions[its]?.[n] ?? ""));
  });
  fitCaptions();
  const lamps = element("peek").checked ? shown.lamps : [];
  mark("expected", lamps);
  const labels = shown.labels[language];
  const side = labels[`buttons.${SIDES[lamps.indexOf(true)]}_name`];
  const sealed = side ? [labels["page.sealed"].replace("{side}", side)] : [];
  announcer.say([...(shown.captions[language] ?? []), ...sealed].join(" ").trim());
}

function showLesson() {
  const sentences = shown.lesson[language] ?? [];
  element("answer").replaceChildren(...sentences.map((sentence) => make("p", sentence)));
}

function mark(name, sides) {
  all(".arcade").forEach((button, side) => button.classList.toggle(name, Boolean(sides[side])));
}

function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function backToTheTable() {
  element("stage").scrollIntoView();
}

const actions = {
  machine: ({ target }) => send(["choose", "MACHINE", target.value]),
  layout: ({ target }) => send(["choose", "LAYOUT", target.value]),
  mains: ({ target }) => send(["mains", target.checked, null]),
  peek: () => show({ lamps: shown.lamps }),
  sound({ currentTarget }) {
    const wanted = currentTarget.getAttribute("aria-pressed") !== "true";
    currentTarget.setAttribute("aria-pressed", wanted);
    piezo.listen(wanted);
  },
  language() {
    language = 1 - language;
    show({ labels: shown.labels });
  },
  "full-screen"() {
    if (document.fullscreenElement) document.exitFullscreen();
    else element("stage").requestFullscreen();
  },
  coin() {
    const tosses = crypto.getRandomValues(new Uint8Array(shown.setup.length));
    send(["coin", tosses.map((byte) => byte & 1).join(""), null]);
    backToTheTable();
  },
  judge() {
    send(["judge", ...all("textarea").map(({ value }) => value.normalize("NFKC").toLowerCase())]);
  },
};
for (const [id, action] of Object.entries(actions)) {
  element(id)?.addEventListener(element(id).matches("button") ? "click" : "change", action);
}
for (const box of all("textarea")) box.addEventListener("input", () => show({ lesson: [] }));
document.querySelector("[data-switch=service]")?.addEventListener("click", backToTheTable);
element("full-screen").hidden = !document.fullscreenEnabled;
element("keys").append(
  ...switches.keyPairs.map((pair) => make("span", ...pair.map((key) => make("kbd", key)))),
);
keepFitted();
// A hidden page gets no frames, so nothing else would end a note.
document.addEventListener("visibilitychange", () => piezo.sound(0));
try {
  send = await reachFirmware(show);
} catch (error) {
  element("unable").hidden = false;
  throw error;
}
