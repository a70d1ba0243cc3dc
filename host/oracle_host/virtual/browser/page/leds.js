// Paints the display's bytes, one pixel for each LED. The style sheet makes them round and glowing.

const COLUMNS = 32;
const GAMMA = 2.2; // an LED's light is linear in its byte, and a screen's is not
const EXPOSURE = 1.8; // so that white is white, as it is to an eye in the room
const UNLIT = 20;

function paintLeds(canvases, hex, fullLevel) {
  const bytes = (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
  const rows = bytes.length / 3 / COLUMNS || canvases[0].height;
  const image = new ImageData(COLUMNS, rows);
  for (let led = 0; led < COLUMNS * rows; led++) {
    const colour = [0, 1, 2].map((part) => bytes[3 * led + part] ?? 0);
    const white = Math.max(fullLevel / EXPOSURE, ...colour); // a bright LED keeps its hue
    const shown = colour.map((level) => Math.max(UNLIT, 255 * (level / white) ** (1 / GAMMA)));
    image.data.set([...shown, 255], 4 * led);
  }
  for (const canvas of canvases) {
    if (canvas.height !== rows) Object.assign(canvas, { width: COLUMNS, height: rows });
    canvas.getContext("2d").putImageData(image, 0, 0);
  }
}
