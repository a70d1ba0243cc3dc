const replay = document.getElementById("replay");
const slider = replay.querySelector("input");
const write = (name, text) => (replay.querySelector(`[data-${name}]`).textContent = text);

slider.parentElement.hidden = false;
slider.addEventListener("input", () => {
  const press = slider.valueAsNumber;
  const { grains, band, notes, hits, text } = steps[press - 1];
  replay.querySelectorAll("[data-band]").forEach((row, at) => row.classList.toggle("decides", at === band));
  replay.querySelectorAll("[data-band] i").forEach((heap, at) => (heap.innerHTML = "<s></s>".repeat(grains.flat()[at])));
  replay.querySelectorAll("[data-note]").forEach((note, at) => (note.textContent = notes[at]));
  write("press", press);
  write("text", text);
  write("player", press - hits);
  write("machine", hits);
});
