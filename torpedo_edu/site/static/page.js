// Starts Python and JupyterLite side by side. The pupil view takes Python over in its site.ts.

import { Storage } from "./storage.js";

const site = window.torpedoEduSite;
const root = new URL("..", import.meta.url);

/** One Python, in a worker. */
class Python {
  onMessage = () => {};
  onDeath = () => {};
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #lifeline = newLifeline();
  #started = false;

  constructor() {
    showProgress(0.02);
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#started || site.notLoaded();
    const { kit, python, packs, late, language, languages } = site;
    const lifeline = this.#lifeline;
    this.#worker.postMessage({ start: { root: root.href, kit, python, packs, late, language, languages, lifeline } });
    pythonsTurn.then(() => storage.read()).then((stored) => {
      this.#worker.postMessage({ stored });
      storage.onChange = (files) => this.#worker.postMessage({ files });
    });
  }

  post(message, buffers) {
    this.#worker.postMessage({ message, buffers });
  }

  interrupt() {
    URL.revokeObjectURL(this.#lifeline);
    this.#lifeline = newLifeline();
    this.#worker.postMessage({ lifeline: this.#lifeline });
  }

  end() {
    this.#worker.terminate();
  }

  #hear({ message, buffers, changes, compiled, progress, trouble }) {
    if (message) this.onMessage(message, buffers);
    if (changes) storage.write(changes);
    if (compiled) storage.keepCompiled(compiled);
    if (progress) showProgress(progress);
    if (progress === 1) this.#started = true;
    if (trouble === "too_old") site.obstacle(trouble);
    else if (trouble) (this.#started ? this.onDeath : site.notLoaded)();
  }
}

/**
 * Busy Python hears no message, and plain HTTP allows no shared memory. But it can ask whether an
 * address still exists, and this page can take that address away.
 */
function newLifeline() {
  return URL.createObjectURL(new Blob(["."]));
}

function showProgress(share) {
  let box = document.querySelector(".kit-loading");
  if (!box) {
    box = document.body.appendChild(document.createElement("aside"));
    box.className = "kit-loading";
    box.innerHTML = '<span id="kit-loading"></span><span role="progressbar" aria-labelledby="kit-loading"></span>';
  }
  box.firstChild.textContent = site.words[site.language].loading;
  box.lastChild.setAttribute("aria-valuenow", Math.round(100 * share));
  box.style.setProperty("--share", `${100 * share}%`);
  if (share === 1) box.remove();
}

function startJupyter() {
  const holder = document.getElementById("jupyter-config-data");
  const settings = JSON.parse(holder.textContent);
  for (const [name, value] of Object.entries(settings)) {
    if (name.endsWith("Url") && value.startsWith("./")) settings[name] = new URL(value, root).pathname;
  }
  holder.textContent = JSON.stringify(settings);
  const script = document.createElement("script");
  script.src = `${settings.fullStaticUrl}/lab/bundle.js`;
  document.head.append(script);
  // A script that does not arrive would leave the pupil waiting for ever.
  const lost = ({ target }) => target instanceof HTMLScriptElement && site.notLoaded();
  document.head.addEventListener("error", lost, true);
  void firstScreen.then(() => document.head.removeEventListener("error", lost, true));
}

const firstScreen = new Promise((resolve) => (site.onFirstScreen = resolve));
// With few cores, Python only downloads until the pupil has something to do.
const pythonsTurn = navigator.hardwareConcurrency > 2 ? Promise.resolve() : firstScreen;
const storage = new Storage(() => site.obstacle("cannot_store", "go_on"));
let waiting = new Python();
site.launch = () => {
  const python = waiting ?? new Python();
  waiting = undefined;
  return python;
};
startJupyter();
