// The work folder's home in the browser. The page writes it, as Python may be busy or be ended.
// A file is {path, content, stamp}. One that was deleted has no content.

const NAME = "torpedo-edu";
const RECORD = /^progress\/[^/]+\.json$/;
const PATIENCE = 20000; // milliseconds

export class Storage {
  /** Hears of files that another tab has written. */
  onChange = () => {};
  #tabs = new BroadcastChannel(NAME);
  #onRefusal;
  /** Once the browser has refused, this tab's next Python gets its files from here. */
  #unstored = new Map();
  #connection;

  constructor(onRefusal) {
    this.#onRefusal = onRefusal;
    this.#tabs.onmessage = ({ data }) => this.onChange(data);
  }

  async read() {
    let work, compiled;
    // A full or a private browser may read, and yet refuse to write.
    await this.#try((stores) => {
      stores.compiled.put({ path: "probe", content: new Uint8Array(50000) });
      stores.compiled.delete("probe");
      [work, compiled] = [stores.work.getAll(), stores.compiled.getAll()];
    }).then(
      () => ([work, compiled] = [work.result, compiled.result]),
      () => ([work, compiled] = [[], []], this.#refuse()),
    );
    return { work: [...work, ...this.#unstored.values()], compiled };
  }

  /** Each change names the stamp of the file that it was made to, as its `base`. */
  async write(changes) {
    const copies = [];
    const all = [...new Map([...this.#unstored, ...changes.map((file) => [file.path, file])]).values()];
    for (const file of changes) this.#unstored.set(file.path, file);
    try {
      await this.#try(({ work }) => {
        copies.length = 0;
        for (const file of all) {
          work.get(file.path).onsuccess = ({ target: { result: stored } }) => {
            // Two tabs wrote one record at once. The kit merges all copies of a record.
            if (stored && file.content && RECORD.test(file.path) && !sameLine(stored, file)) {
              copies.push({ ...stored, path: file.path.replace(/json$/, `${stored.stamp}.json`) });
              work.put(copies.at(-1));
            }
            if (file.content) work.put({ path: file.path, content: file.content, stamp: file.stamp });
            else work.delete(file.path);
          };
        }
      });
    } catch {
      return this.#refuse();
    }
    for (const file of all) if (this.#unstored.get(file.path) === file) this.#unstored.delete(file.path);
    this.#tabs.postMessage([...all, ...copies]);
    if (copies.length) this.onChange(copies);
  }

  /** Python's compiled modules, which only make its next start quicker. */
  keepCompiled(files) {
    this.#try(({ compiled }) => files.forEach((file) => compiled.put(file))).catch(() => {});
  }

  #refuse() {
    this.#onRefusal?.();
    this.#onRefusal = undefined;
  }

  /** Safari drops the connection of a tab that has slept. */
  #try(act) {
    return this.#transact(act).catch(() => {
      this.#connection = undefined;
      return this.#transact(act);
    });
  }

  async #transact(act) {
    const database = await (this.#connection ??= connect());
    const transaction = database.transaction(["work", "compiled"], "readwrite");
    act({ work: transaction.objectStore("work"), compiled: transaction.objectStore("compiled") });
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  }
}

/** A stamp is the Python that wrote the file, and a count. */
function sameLine(stored, file) {
  return stored.stamp === file.base || stored.stamp.split("-")[0] === file.stamp.split("-")[0];
}

function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      for (const name of ["work", "compiled"]) request.result.createObjectStore(name, { keyPath: "path" });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
    setTimeout(reject, PATIENCE);
  });
}
