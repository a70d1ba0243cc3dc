// Speaks through a live region. Under fast presses it skips to the latest news.

const GAP_MS = 1500;

export class Announcer {
  #region;
  #latest = "";
  #resting = false;

  constructor(region) {
    this.#region = region;
  }

  say(words) {
    this.#latest = words;
    if (this.#resting || words === this.#region.textContent) return;
    this.#region.textContent = words;
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.say(this.#latest);
    }, GAP_MS);
  }
}
