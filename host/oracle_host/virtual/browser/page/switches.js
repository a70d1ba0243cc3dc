// Turns keys, the mouse and fingers into switch movements. The table's end sees to their timing.

const KEYS = { d: "left", f: "right", arrowleft: "left", arrowright: "right" };
const PLACES = { KeyD: "left", KeyF: "right" }; // for keyboards that have no Latin letters

export function wireSwitches(move) {
  const held = new Map(); // each key or pointer that is down, and its switch

  function mark(name, closed) {
    document.querySelector(`[data-switch=${name}]`).classList.toggle("down", closed);
    move(name, closed);
  }

  function press(holder, name) {
    held.set(holder, name);
    mark(name, true);
  }

  function release(holder) {
    const name = held.get(holder);
    if (held.delete(holder) && ![...held.values()].includes(name)) mark(name, false);
  }

  addEventListener("keydown", (event) => {
    const name = KEYS[event.key.toLowerCase()] ?? PLACES[event.code];
    if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault(); // or a menu that still has the focus would change too
    if (!event.repeat) press(event.code, name);
  });
  addEventListener("keyup", (event) => release(event.code));
  addEventListener("pointerup", (event) => release(event.pointerId));
  addEventListener("pointercancel", (event) => release(event.pointerId));
  addEventListener("blur", () => [...held.keys()].forEach(release));

  for (const button of document.querySelectorAll("[data-switch]")) {
    const name = button.dataset.switch;
    let pointed = false;
    button.addEventListener("pointerdown", (event) => {
      pointed = true;
      if (event.button === 0) press(event.pointerId, name);
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    // Enter, Space and screen readers click without a pointer.
    button.addEventListener("click", (event) => {
      const counted = pointed && event.detail > 0;
      pointed = false;
      if (counted) return;
      press("click", name);
      release("click");
    });
    button.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }
}
