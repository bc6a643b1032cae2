// Python's files, in the worker's memory.

const WRITER = Math.random().toString(36).slice(2, 10);
let writes = 0;

/** The [name, content] pairs of a pack that site/packs.py made, once it is decompressed. */
export function unpack(bytes) {
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([name, size]) => [name, bytes.subarray(at, (at += size))]);
}

export function put(FS, path, content, time) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, { canOwn: true });
  if (time) FS.utime(path, time, time);
}

/** A folder whose changes are reported. Files that were in it already are the site's own. */
export class Folder {
  #FS;
  #top;
  #wanted;
  #known = new Map();
  #shipped;

  constructor(FS, top, wanted) {
    [this.#FS, this.#top, this.#wanted] = [FS, top, wanted];
    FS.mkdirTree(top);
    for (const [path, node] of this.#files()) this.#known.set(path, look(node));
    this.#shipped = new Set(this.#known.keys());
  }

  /** Take in files from the browser's storage. */
  accept(files) {
    for (const { path, content, stamp } of files.filter(({ path }) => !this.#shipped.has(path))) {
      const whole = `${this.#top}/${path}`;
      // A new file, as after an atomic write, so that the kit sees the change.
      if (this.#known.delete(path)) this.#FS.unlink(whole);
      if (!content) continue;
      put(this.#FS, whole, content);
      this.#known.set(path, { ...look(this.#FS.lookupPath(whole).node), stamp });
    }
  }

  /** What was written or deleted since the last call. */
  changes() {
    const found = [];
    const now = new Map(this.#files());
    for (const [path, node] of now) {
      const was = this.#known.get(path);
      if (was?.node === node && was.time === node.mtime && was.size === node.usedBytes) continue;
      const stamp = `${WRITER}-${++writes}`;
      this.#known.set(path, { ...look(node), stamp });
      found.push({ path, content: this.#FS.readFile(`${this.#top}/${path}`), stamp, base: was?.stamp });
    }
    for (const path of this.#known.keys()) {
      if (!now.has(path) && this.#known.delete(path)) found.push({ path });
    }
    return found;
  }

  *#files(folder = this.#FS.lookupPath(this.#top).node, prefix = "") {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (this.#FS.isDir(node.mode)) yield* this.#files(node, `${prefix}${name}/`);
      else if (this.#FS.isFile(node.mode) && this.#wanted.test(name)) yield [prefix + name, node];
    }
  }
}

function look(node) {
  return { node, time: node.mtime, size: node.usedBytes };
}
