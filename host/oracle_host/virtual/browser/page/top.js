// Puts each part of the top where its geometry says. A phone has a geometry of its own.

import { Panel } from "./panel.js";
import { drawSheet, fitTexts, measure, place } from "./sheet.js";

export const PHONE = matchMedia("(max-width: 640px) and (orientation: portrait)");

export function layOut(top) {
  const { sheet, geometry } = PHONE.matches ? top.phone : top.wide;
  const table = document.getElementById("table");
  table.hidden = false;
  table.dataset.layout = top.layout;
  measure(table, { width: sheet.width, depth: sheet.height, ground: sheet.ground });

  const overlay = document.getElementById("overlay");
  drawSheet(overlay, sheet);
  fitTexts(overlay);
  document.fonts.ready.then(() => fitTexts(overlay));
  document.getElementById("story").textContent = top.story;
  place(document.getElementById("hood"), geometry.peek_hood);
  document.querySelectorAll(".arcade").forEach((button, side) => {
    const [x, y] = geometry.buttons[side];
    const size = geometry.button_diameter;
    place(button, [x - size / 2, y - size / 2, size, size]);
  });

  const windows = sheet.windows.map((box) => {
    const window = document.createElement("div");
    place(window, box);
    return window;
  });
  const panels = geometry.panels.map((box) => {
    const panel = new Panel(box, top.full_level);
    place(panel.canvas, panel.box);
    return panel;
  });
  document.getElementById("panels").replaceChildren(...windows, ...panels.map((panel) => panel.canvas));
  return panels;
}
