// Plays the frequency that is on the piezo's pin. Silent until someone asks to listen.

const VOLUME = 0.04;
const FADE_SECONDS = 0.003; // a sudden edge would click

class Piezo {
  #audio;
  #oscillator;
  #gain;
  #listening = false;

  listen(wanted) {
    this.#listening = wanted;
    if (wanted && !this.#audio) {
      this.#audio = new AudioContext();
      this.#oscillator = new OscillatorNode(this.#audio, { type: "square" });
      this.#gain = new GainNode(this.#audio, { gain: 0 });
      this.#oscillator.connect(this.#gain).connect(this.#audio.destination);
      this.#oscillator.start();
    }
    this.sound(0);
  }

  sound(hertz) {
    if (!this.#audio) return;
    const now = this.#audio.currentTime;
    const audible = this.#listening && hertz > 0;
    if (audible) this.#oscillator.frequency.setValueAtTime(hertz, now);
    this.#gain.gain.setTargetAtTime(audible ? VOLUME : 0, now, FADE_SECONDS);
  }
}
