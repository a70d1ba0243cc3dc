// Draws a sheet of the artwork with real text. artwork/sheet.typ draws the same marks for print.

const SHRINK_STEP = 0.03;
const ANCHORS = { top: "start", middle: "center", bottom: "end" };

export function drawSheet(holder, { marks }) {
  const drawers = { text: drawText, line: drawLine, area: drawArea, logo: () => [] };
  holder.replaceChildren(...marks.flatMap((mark) => drawers[mark.kind](mark)));
}

// If one text of a group is too big for its box, they all shrink alike, but only so far.
export function fitTexts(holder) {
  const texts = [...holder.querySelectorAll(".text")];
  for (const name of new Set(texts.map((text) => text.dataset.group))) {
    const group = texts.filter((text) => text.dataset.group === name);
    const least = Math.min(...group.map((text) => text.dataset.leastScale));
    for (let scale = 1; scale > least - SHRINK_STEP; scale -= SHRINK_STEP) {
      for (const text of group) measure(text, { scale: Math.max(scale, text.dataset.leastScale) });
      if (group.every(fits)) break;
    }
  }
}

// Lengths go to the style sheet as millimetres.
export function place(part, [x, y, w, h]) {
  part.classList.add("placed");
  measure(part, { x, y, w, h });
}

export function measure(part, lengths) {
  for (const [name, mm] of Object.entries(lengths)) part.style.setProperty(`--${name}`, mm);
}

function fits(text) {
  const lines = [...text.children];
  const height = lines.reduce((sum, line) => sum + line.offsetHeight, 0);
  return height <= text.offsetHeight + 1 && lines.every((line) => line.scrollWidth <= line.clientWidth);
}

function drawText(mark) {
  if (mark.upside_down) return []; // it is for a side of the table that a screen does not have
  const text = placed("text", mark.box);
  Object.assign(text.dataset, { group: mark.group, leastScale: mark.least_scale });
  Object.assign(text.style, { textAlign: mark.align, justifyContent: ANCHORS[mark.anchor] });
  for (const { words, style } of mark.flow) {
    const line = text.appendChild(document.createElement("p"));
    Object.assign(line, { textContent: words.text, lang: words.language, dir: "auto" });
    Object.assign(line.style, { color: style.colour, fontWeight: style.heading ? "bold" : "normal" });
    measure(line, { size: style.size });
  }
  return text;
}

function drawArea({ box, fill, stroke, radius, width }) {
  const area = placed("area", box);
  area.style.background = fill ?? "none";
  measure(area, { radius, stroke: stroke ?? "transparent", pen: width });
  return area;
}

function drawLine({ points, colour, width }) {
  return points.slice(1).map(([x, y], index) => {
    const [fromX, fromY] = points[index];
    const line = placed("line", [fromX, fromY - width / 2, Math.hypot(x - fromX, y - fromY), width]);
    Object.assign(line.style, { background: colour, rotate: `${Math.atan2(y - fromY, x - fromX)}rad` });
    return line;
  });
}

function placed(kind, box) {
  const part = document.createElement("div");
  part.className = kind;
  place(part, box);
  return part;
}
