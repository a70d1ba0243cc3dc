// Turns keys, the mouse and fingers into switch movements. The table's end sees to their timing.

const ARROWS = { arrowleft: "left", arrowright: "right" };
const HOME_KEYS = { d: "left", f: "right" };
const HOME_PLACES = { KeyD: "left", KeyF: "right" }; // for keyboards that have no Latin letters
const SIDES = ["left", "right"];

class Switches {
  keyPairs; // left and right, to show on the page
  #send;
  #keys = {};
  #held = new Map(); // each key or pointer that is down, and its switch

  constructor(send) {
    this.#send = send;
    this.#chooseKeys();
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("pointerup", (event) => this.#release(event.pointerId));
    addEventListener("pointercancel", (event) => this.#release(event.pointerId));
    addEventListener("blur", () => this.letGo());
    document.querySelectorAll("[data-switch]").forEach((button) => this.#wire(button));
  }

  // The letters on the buttons are keys. D and F are too, unless a button has one of those letters.
  #chooseKeys() {
    const letters = SIDES.map((side) => buttonFor(side).querySelector(".letter").textContent);
    const [left, right] = letters.map((letter) => letter.toLowerCase());
    const clash = left in HOME_KEYS || right in HOME_KEYS;
    this.#keys = { [left]: "left", [right]: "right", ...ARROWS };
    if (!clash) Object.assign(this.#keys, HOME_KEYS, HOME_PLACES);
    const pairs = clash ? [letters] : [letters, ["D", "F"]];
    this.keyPairs = [...pairs, ["←", "→"]];
    SIDES.forEach((side, n) => {
      const arrow = ["ArrowLeft", "ArrowRight"][n];
      buttonFor(side).ariaKeyShortcuts = [...pairs.map((pair) => pair[n]), arrow].join(" ");
    });
  }

  letGo() {
    for (const holder of [...this.#held.keys()]) this.#release(holder);
  }

  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLTextAreaElement) return;
    const name = this.#keys[event.key.toLowerCase()] ?? this.#keys[event.code];
    if (event.target instanceof HTMLSelectElement) {
      // A menu jumps to the choice that begins with a typed letter, and that restarts the table.
      if (/^\S$/u.test(event.key)) event.preventDefault();
      // Some browsers move through a menu on the arrow keys even when told not to.
      if (name) event.target.blur();
    }
    if (!name) return;
    event.preventDefault();
    if (!event.repeat) this.#press(event.code, name);
  }

  #wire(button) {
    const name = button.dataset.switch;
    let pointed = false;
    button.addEventListener("pointerdown", (event) => {
      pointed = true;
      if (event.button === 0) this.#press(event.pointerId, name);
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // Enter, Space and screen readers click without a pointer.
    button.addEventListener("click", (event) => {
      const counted = pointed && event.detail > 0;
      pointed = false;
      if (counted) return;
      this.#press("click", name);
      this.#release("click");
    });
    button.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  #press(holder, name) {
    if (buttonFor(name).disabled) return;
    this.#held.set(holder, name);
    buttonFor(name).classList.add("down");
    this.#send(["switch", name, true]);
  }

  #release(holder) {
    const name = this.#held.get(holder);
    if (!this.#held.delete(holder) || [...this.#held.values()].includes(name)) return;
    buttonFor(name).classList.remove("down");
    this.#send(["switch", name, false]);
  }
}

function buttonFor(name) {
  return document.querySelector(`[data-switch=${name}]`);
}
