// Puts each part where the geometry says. Lengths go to the style sheet as millimetres.

import { Panel } from "./panel.js";

export function layOut({ layout, overlay, instruction, story, geometry, full_level: fullLevel }) {
  const table = document.getElementById("table");
  const [, , width, depth] = geometry.top;
  const [, notebookTop, , notebookDepth] = geometry.notebook;
  table.hidden = false;
  table.dataset.layout = layout;
  measure(table, { width, depth, "display-depth": notebookTop + notebookDepth });

  const artwork = new DOMParser().parseFromString(overlay, "image/svg+xml").documentElement;
  document.getElementById("overlay").replaceChildren(artwork);
  document.getElementById("invitation").textContent = instruction;
  document.getElementById("story").textContent = story;
  place(document.getElementById("hood"), geometry.peek_hood);
  document.querySelectorAll(".arcade").forEach((button, side) => {
    const [x, y] = geometry.buttons[side];
    const size = geometry.button_diameter;
    place(button, [x - size / 2, y - size / 2, size, size]);
  });

  const panels = geometry.panels.map((box) => {
    const panel = new Panel(box, geometry.pitch, fullLevel);
    place(panel.canvas, panel.box);
    return panel;
  });
  document.getElementById("panels").replaceChildren(...panels.map((panel) => panel.canvas));
  return panels;
}

function place(part, [x, y, w, h]) {
  part.classList.add("placed");
  measure(part, { x, y, w, h });
}

function measure(part, lengths) {
  for (const [name, mm] of Object.entries(lengths)) part.style.setProperty(`--${name}`, mm);
}
