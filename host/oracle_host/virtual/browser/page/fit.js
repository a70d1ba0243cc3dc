// A museum's words and fonts can be of any width, so the caption is fitted to the room that it has.

const SIZES = ["1em", "0.92em", "max(0.84em, 12px)", "max(0.76em, 12px)"];

// The second language gives way before the first becomes too small. What still overflows scrolls.
function fitCaptions() {
  const box = document.getElementById("captions");
  for (const both of [true, false]) {
    box.classList.toggle("one-language", !both);
    for (const size of SIZES) {
      box.style.fontSize = size;
      if (box.scrollHeight <= box.clientHeight) return;
    }
  }
}

function keepFitted() {
  const [stage, header] = document.querySelectorAll("#stage, header");
  const fit = () => {
    stage.style.setProperty("--header", `${header.offsetHeight}px`);
    fitCaptions();
  };
  const observer = new ResizeObserver(fit);
  observer.observe(stage);
  observer.observe(header);
}
