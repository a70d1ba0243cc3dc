// Joins the page to the table: LED bytes come in, switch movements go out.

import { Announcer } from "./announcer.js";
import { Piezo } from "./piezo.js";
import { Switches } from "./switches.js";
import { layOut, PHONE } from "./top.js";

const RETRY_MS = 1000;

const element = (id) => document.getElementById(id);
const announcer = new Announcer(element("spoken"));
const piezo = new Piezo();
const switches = new Switches(send);
const shown = { panels: [], lamps: [], news: "", translations: [] };
let panels = [];
let socket;

function connect() {
  socket = new WebSocket(`ws://${location.host}/wires?sheets`);
  // A table that has been started again may have other words.
  socket.onopen = () => element("stopped").textContent && location.reload();
  socket.onmessage = (message) => show(JSON.parse(message.data));
  socket.onclose = () => {
    element("stopped").textContent ||= element("stopped").dataset.words;
    show({ panels: [], lamps: [], tone: 0, mains: false, news: "", translations: [] });
    setTimeout(connect, RETRY_MS);
  };
}

function send(words) {
  if (socket.readyState === WebSocket.OPEN) socket.send(words);
}

function show(changes) {
  Object.assign(shown, changes);
  if (changes.top) {
    panels = layOut(changes.top);
    element("machine").value = changes.top.machine;
    element("layout").value = changes.top.layout;
  }
  if ("mains" in changes) {
    element("mains").checked = changes.mains;
    element("table").classList.toggle("live", changes.mains);
    enableControls(changes.mains);
  }
  if ("tone" in changes) piezo.sound(changes.tone);
  if (changes.lamps || "news" in changes) tell();
  panels.forEach((panel, index) => panel.show(shown.panels[index] ?? ""));
}

function enableControls(powered) {
  const connected = socket.readyState === WebSocket.OPEN;
  if (!powered) switches.letGo();
  document.body.classList.toggle("stopped", !connected);
  for (const control of document.querySelectorAll("input, select")) control.disabled = !connected;
  for (const button of document.querySelectorAll("button")) button.disabled = !powered;
}

function tell() {
  const peeking = element("peek").checked;
  element("hood").classList.toggle("open", peeking);
  document.querySelectorAll(".lamp").forEach((lamp, side) => {
    lamp.classList.toggle("lit", peeking && Boolean(shown.lamps[side]));
  });
  element("caption").textContent = shown.news;
  document.querySelectorAll(".translation").forEach((line, index) => {
    line.textContent = shown.translations[index] ?? "";
  });
  const guessed = peeking && document.querySelectorAll(".arcade")[shown.lamps.indexOf(true)];
  announcer.say(guessed ? `${shown.news} ${guessed.dataset.sealed}` : shown.news);
}

function showKeys() {
  const make = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const pairs = switches.keyPairs.map((pair) => make("span", ...pair.map((key) => make("kbd", key))));
  element("keys").replaceChildren(...pairs);
}

element("machine").onchange = ({ target }) => send(`MACHINE ${target.value}`);
element("layout").onchange = ({ target }) => send(`LAYOUT ${target.value}`);
element("mains").onchange = ({ target }) => send(`mains ${target.checked ? "on" : "off"}`);
element("sound").onchange = ({ target }) => piezo.listen(target.checked);
element("peek").onchange = tell;
element("hood").onclick = () => element("peek").click();
element("afresh").onclick = () => switches.holdBoth();
PHONE.onchange = () => show({ top: shown.top });
showKeys();
connect();
