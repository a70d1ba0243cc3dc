// Paints one panel's bytes as glowing LEDs.

const COLUMNS = 32;
const ROWS = 8;
const GAMMA = 2.2; // an LED's light is linear in its byte, and a screen's is not
const GLOW = 1.5; // in LED pitches: how far the light spreads
const RADIUS = 0.38;
const UNLIT = "#15171c";

export class Panel {
  canvas = document.createElement("canvas");
  #fullLevel;
  #bytes = "";
  #pixelsAPitch = 0;
  #sprites = new Map();
  #queued = false;

  constructor([x, y, width, height], fullLevel) {
    const margin = (GLOW * width) / COLUMNS;
    this.box = [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
    this.#fullLevel = fullLevel;
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
  }

  show(base64) {
    const bytes = atob(base64);
    if (bytes === this.#bytes) return;
    this.#bytes = bytes;
    if (!this.#queued) requestAnimationFrame(() => this.#paint());
    this.#queued = true;
  }

  #resize() {
    const across = COLUMNS + 2 * GLOW;
    // Even, so that every LED is centred on a pixel boundary and they all look alike.
    this.#pixelsAPitch = 2 * Math.ceil((this.canvas.clientWidth * devicePixelRatio) / across / 2);
    this.canvas.width = across * this.#pixelsAPitch;
    this.canvas.height = (ROWS + 2 * GLOW) * this.#pixelsAPitch;
    this.#sprites.clear();
    this.#paint();
  }

  #paint() {
    this.#queued = false;
    const pitch = this.#pixelsAPitch;
    if (!pitch) return;
    const pen = this.canvas.getContext("2d");
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.globalCompositeOperation = "lighter";
    for (let led = 0; led < COLUMNS * ROWS; led++) {
      const colour = this.#bytes.slice(3 * led, 3 * led + 3) || "\0\0\0";
      if (!this.#sprites.has(colour)) this.#sprites.set(colour, this.#sprite(colour));
      const sprite = this.#sprites.get(colour);
      const x = ((led % COLUMNS) + 0.5 + GLOW) * pitch;
      const y = (Math.floor(led / COLUMNS) + 0.5 + GLOW) * pitch;
      pen.drawImage(sprite, x - sprite.width / 2, y - sprite.height / 2);
    }
  }

  #sprite(colour) {
    const light = [...colour].map((byte) => Math.min(1, byte.charCodeAt(0) / this.#fullLevel));
    const strength = Math.max(...light);
    const pitch = this.#pixelsAPitch;
    const middle = (strength ? GLOW : 0.5) * pitch;
    const sprite = document.createElement("canvas");
    sprite.width = sprite.height = 2 * middle;
    const pen = sprite.getContext("2d");
    const tint = (alpha, white = 0) => {
      const channels = light.map((part) => 255 * Math.min(1, part + white) ** (1 / GAMMA));
      return `rgb(${channels.join(" ")} / ${alpha})`;
    };
    const disc = (radius, stops) => {
      pen.fillStyle = pen.createRadialGradient(middle, middle, 0, middle, middle, radius);
      for (const [at, shade] of stops) pen.fillStyle.addColorStop(at, shade);
      pen.beginPath();
      pen.arc(middle, middle, radius, 0, 2 * Math.PI);
      pen.fill();
    };
    if (strength) {
      const halo = 0.42 * Math.sqrt(strength);
      disc(middle, [[0, tint(halo)], [0.3, tint(halo * 0.5)], [0.6, tint(halo * 0.12)], [1, tint(0)]]);
      disc(RADIUS * pitch, [[0, tint(1, 0.3 * strength ** 2)], [0.7, tint(1)], [1, tint(0.75)]]);
    } else {
      disc(RADIUS * pitch * 0.8, [[0, UNLIT], [1, UNLIT]]);
    }
    return sprite;
  }
}
