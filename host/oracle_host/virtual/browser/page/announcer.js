// Speaks through a live region. Under fast presses it skips to the latest news.

const GAP_MS = 1500;

class Announcer {
  #region;
  #latest = "";
  #resting = false;

  constructor(region) {
    this.#region = region;
  }

  say(words) {
    this.#latest = words;
    if (this.#resting || words === this.#region.textContent) return;
    const said = this.#region.textContent;
    // A sentence that is added to the last news is spoken alone.
    if (words.startsWith(`${said} `)) this.#region.append(words.slice(said.length));
    else this.#region.textContent = words;
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.say(this.#latest);
    }, GAP_MS);
  }
}
