// Runs Python away from the page. jupyter/browser/ is the Python on the other side.

import { Folder, put, unpack } from "./folder.js";

// Shares of the progress bar.
const DOWNLOADED = 0.45;
const BOOTED = 0.55;
const EMPTY_ZIP = `data:application/zip;base64,${btoa("PK\x05\x06".padEnd(22, "\0"))}`;
// Notebooks are views of the record, and the rest lasts only as long as its Python.
const KEPT = /^(?!\.lock$|desk\.state$|.*\.(tmp|ipynb)$)/;
const LOOK_EVERY = 250; // milliseconds

const fetched = new Map();
const early = [];
let site, lifeline, work, receive, giveStored;
let lookedAt = Infinity;
const stored = new Promise((resolve) => (giveStored = resolve));

onmessage = ({ data }) => {
  if (data.start) start((site = data.start)).catch(fail);
  else if (data.stored) giveStored(data.stored);
  else if (data.lifeline) lifeline = data.lifeline;
  else if (receive) hear(data);
  else early.push(data);
};

function hear({ message, buffers, files }) {
  if (message) return receive(message, buffers);
  save();
  work.accept(files);
}

async function start() {
  lifeline = site.lifeline;
  const from = (name) => `${site.root}${site.python}/${name}`;
  const [{ loadPyodide }, { default: createPyodideModule }, runtime, ...packs] = await Promise.all([
    import(from("pyodide.js")),
    import(from("pyodide.asm.js")),
    ...Object.keys(site.packs).map(download),
  ]);
  const { wasm, lock } = Object.fromEntries(runtime);
  const files = await stored;
  if (!WebAssembly.validate(wasm)) return postMessage({ trouble: "too_old" });
  let compiled;

  const usualFetch = fetch;
  self.fetch = async (address, ...more) =>
    String(address).endsWith(".asm.wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : usualFetch(address, ...more);
  const pyodide = await loadPyodide({
    indexURL: from(""),
    createPyodideModule,
    lockFileContents: new TextDecoder().decode(lock),
    packageBaseUrl: from(""),
    stdLibURL: EMPTY_ZIP,
    env: {
      PYTHONPATH: "/lib/python3.14",
      PYTHONPYCACHEPREFIX: "/compiled",
      TORPEDO_EDU_FOLDER: "/work",
      TORPEDO_EDU_LANG: site.language,
      TORPEDO_EDU_SITE: site.root,
    },
    async fsInit(FS) {
      packs.forEach((pack, at) => install(FS, pack, at ? site.kit : site.python));
      for (const language of site.languages) FS.mkdirTree(`/work/${language}/pictures`);
      work = new Folder(FS, "/work", KEPT);
      work.accept(files.work);
      compiled = new Folder(FS, "/compiled", /\.pyc$/);
      compiled.accept(files.compiled);
    },
  });
  self.fetch = usualFetch;
  pyodide._api.on_fatal = fail;
  postMessage({ progress: BOOTED });

  pyodide.registerJsModule("kit_worker", {
    late: site.late,
    send(message, buffers = []) {
      save();
      postMessage({ message, buffers }, buffers.map(({ buffer }) => buffer));
    },
    progress: (share) => postMessage({ progress: share < 1 ? BOOTED + (1 - BOOTED) * share : 1 }),
    // An import cannot wait, so this does not either.
    download: (name) => fetched.get(name) ?? new Uint8Array(requestNow(from(`${name}.pack`))),
    install: (bytes) => install(pyodide.FS, unpack(bytes), site.python),
    memory: () => pyodide._module._sbrk(0) >>> 0,
  });
  receive = pyodide.pyimport("torpedo_edu.jupyter.browser.start").start();
  pyodide.setInterruptBuffer(interruptions);
  early.splice(0).forEach(hear);

  setInterval(() => {
    lookedAt = performance.now();
    save();
  }, LOOK_EVERY / 2);
  setInterval(() => {
    const changes = compiled.changes();
    if (changes.length) postMessage({ compiled: changes.filter(({ content }) => content) });
  }, 2000);
  lookedAt = performance.now();
  // After the rush of a class's first minute, and before the network may go.
  for (const name of site.late) setTimeout(fetchAhead, 20000 + 40000 * Math.random(), name, from(`${name}.pack`));
}

/** Python reads this all the time that it runs. Signal 2 is its KeyboardInterrupt. */
const interruptions = {
  get 0() {
    if (!lifeline || performance.now() - lookedAt < LOOK_EVERY) return 0;
    lookedAt = performance.now();
    save();
    try {
      requestNow(lifeline);
      return 0;
    } catch {
      lifeline = undefined;
      return 2;
    }
  },
  set 0(_cleared) {},
};

function save() {
  const changes = work.changes();
  if (changes.length) postMessage({ changes });
}

/** Python knows a stale compiled module by its source's time, so that time stands for the edition. */
function install(FS, files, edition) {
  const time = 1000 * parseInt(edition.slice(-7), 16);
  for (const [name, content] of files) put(FS, `/${name}`, content, time);
}

let arrived = 0;

async function download(name) {
  const reply = await fetch(site.root + name, { priority: "low" });
  if (!reply.ok) throw new Error(`${reply.status}: ${name}`);
  const total = Object.values(site.packs).reduce((sum, size) => sum + size);
  const counter = new TransformStream({
    transform(chunk, onward) {
      postMessage({ progress: DOWNLOADED * Math.min(1, (arrived += chunk.length) / total) });
      onward.enqueue(chunk);
    },
  });
  const plain = reply.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return unpack(new Uint8Array(await new Response(plain).arrayBuffer()));
}

async function fetchAhead(name, address) {
  const reply = await fetch(address).catch(() => null);
  if (reply?.ok) fetched.set(name, new Uint8Array(await reply.arrayBuffer()));
}

function requestNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${request.status}: ${address}`);
  return request.response;
}

function fail(error) {
  console.error(error);
  postMessage({ trouble: "died" });
}
