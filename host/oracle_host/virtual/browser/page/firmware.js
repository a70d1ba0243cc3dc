// Runs the firmware in this page, under MicroPython, with its flash in the browser's storage.

const SHELF = "aaronson-oracle/1/"; // the number is the version of what is stored
const PORTABLE = "oracle_host.virtual.portable";

// Where storage is refused or full, the flash lasts until the page is closed.
function openStorage(onRefusal) {
  const unsaved = new Map();
  return {
    load(key) {
      try {
        return unsaved.get(key) ?? localStorage.getItem(SHELF + key) ?? "";
      } catch {
        onRefusal();
        return "";
      }
    },
    save(key, text) {
      try {
        // After one refusal nothing more is stored, so what is there stays whole, as after a power cut.
        if (!unsaved.size) return localStorage.setItem(SHELF + key, text);
      } catch {
        onRefusal();
      }
      unsaved.set(key, text);
    },
  };
}

async function reachFirmware(show) {
  const cargo = JSON.parse(document.getElementById("cargo").textContent);
  const python = await loadMicroPython({ url: `data:application/wasm;base64,${cargo.wasm}` });
  for (const [path, content] of Object.entries(cargo.files)) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content);
  }
  python.pyimport(`${PORTABLE}.web_pico`).stand_in(() => crypto.getRandomValues(new Uint8Array(1))[0]);
  const storage = openStorage(() => show({ unsaved: true }));
  const table = python.pyimport(`${PORTABLE}.web_table`).WebTable(cargo.exhibit, storage);

  // Once another tab has played, this one's flash is out of date. It waits, and then reads it again.
  let overtaken = false;
  const takeBack = () => {
    if (overtaken) table.restart();
    overtaken = false;
  };
  addEventListener("storage", ({ key }) => (overtaken ||= key?.startsWith(SHELF) ?? true));
  addEventListener("focus", takeBack);

  const frame = () => {
    requestAnimationFrame(frame);
    if (!overtaken) show(JSON.parse(table.frame(Date.now() / 1000)));
  };
  requestAnimationFrame(frame);
  return (message) => {
    takeBack();
    show(JSON.parse(table.hear(JSON.stringify(message))));
  };
}
