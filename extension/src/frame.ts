/** Which screen shows, for whom, and what is open. */

import type { JupyterFrontEnd } from "@jupyterlab/application";
import { PageConfig, PathExt } from "@jupyterlab/coreutils";
import type { IDocumentManager } from "@jupyterlab/docmanager";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { type Home, type Opened, type Pupil, Refusal } from "./answers";
import { Bar } from "./bar";
import { CLASS, lookForClass } from "./classroom";
import { chooseFile, tell } from "./files";
import { homeScreen } from "./home";
import { Python, stop } from "./python";
import { Sheet } from "./sheet";
import { expectedHome, ofThisSite, SITE } from "./site";
import { Stage } from "./stage";
import { type Choice, whoScreen } from "./who";

/** "pupil" or "teacher" in a JupyterLab that the kit started, and empty in the user's own. */
export const ROLE = PageConfig.getOption("torpedoEdu");
const MEMORY = "torpedo-edu";
const LEAVING_PATIENCE = 2000; // milliseconds
const WARM_AFTER = 700; // milliseconds

type Target = { id: string } | { path: string };

/** What a reload keeps. A new tab begins with none of it. */
interface Visit {
  /** The folder of the kernel, and the one that holds the kit's notebooks. */
  folder: string;
  root: string;
  session?: string;
  language?: string;
  pupil?: string;
  target?: Target;
  notebookShown?: boolean;
  /** Whether a notebook has run in the kernel. */
  used?: boolean;
}

export class Frame {
  private readonly bar = new Bar(this);
  private readonly stage: Stage;
  private visit: Visit = rememberedVisit() ?? { folder: "", root: "" };
  private python?: Python;
  private home!: Home;
  private sheet?: Sheet;
  private title = "";
  /** The name screen, and how it looked before anybody typed. */
  private asking?: { screen: HTMLElement; looks: string };
  private queue = Promise.resolve();
  /** Carries the name of a pupil who has signed out. */
  private readonly tabs = new BroadcastChannel("torpedo-edu/signed-out");
  /** True while this opens a notebook itself. */
  opening = false;

  constructor(
    private readonly app: JupyterFrontEnd,
    private readonly documents: IDocumentManager,
  ) {
    this.stage = new Stage(app, this.bar.node, () => this.showNotebook(true));
    this.tabs.onmessage = ({ data }) => data === this.home?.pupil?.name && this.askWho();
    for (const leaving of ["pagehide", "visibilitychange"]) {
      window.addEventListener(leaving, () => void this.sheet?.keep(), true);
    }
  }

  /** Whether this tab was in the view before it was reloaded. */
  get reloaded(): boolean {
    return Boolean(this.visit.session);
  }

  /** Show what was showing before a reload, or else the home screen. */
  begin(): void {
    this.stage.wait();
    this.next(() => this.guessHome());
    this.next(() => this.arrive());
  }

  /** Go on in a new Python. */
  revive(): void {
    const { python } = this;
    void python?.end();
    this.go(this.visit.target);
  }

  /** Open a notebook of the kit that the user reached through JupyterLab. */
  adopt(path: string): void {
    this.stage.wait();
    this.next(async () => {
      const folder = PathExt.dirname(path);
      const root = folder.replace(/(^|\/)(teacher\/)?[a-z]{2}$/, "");
      if (!ROLE && root !== this.visit.root) {
        await this.leave();
        await this.python?.end();
        this.python = undefined;
      }
      if (!ROLE && !this.python && !(this.reloaded && root === this.visit.root)) this.visit = { folder, root };
      const target = { path: PathExt.relative(this.visit.root, path) };
      const language = await this.connect()
        .then((python) => python.ask<string | null>("recognise", target))
        .catch(() => null);
      if (!language) return this.giveBack(path);
      Object.assign(this.visit, { target, language });
      await this.arrive();
    });
  }

  open(id: string): void {
    this.go({ id });
  }

  goHome(): void {
    this.go(undefined);
  }

  askWho(): void {
    if (!this.home.pupil && !this.stage.away) return this.showWho();
    const { pupil } = this.home;
    this.go(undefined, async () => {
      this.visit.pupil = undefined;
      if (!CLASS.server || !pupil) return;
      const farewell = await (await this.connect()).ask<string>("sign_out", { pupil: pupil.key });
      if (farewell) this.tabs.postMessage(pupil.name);
      tell(farewell, this.home.words.close);
    });
  }

  async join(code: string): Promise<void> {
    await this.choose({ name: this.home.pupil?.name ?? "", code });
  }

  saveWork(): void {
    this.next(async () => tell(await (await this.connect()).ask<string>("save"), this.home.words.close));
  }

  loadWork(): void {
    chooseFile((file) =>
      this.next(async () => {
        const loading = (await this.connect()).ask<{ pupil?: string; words: string }>("load", file);
        const { pupil, words } = await loading.catch((error: unknown) => {
          if (!(error instanceof Refusal)) throw error;
          return { pupil: this.visit.pupil, words: error.message };
        });
        this.visit.pupil = pupil;
        await this.arrive();
        tell(words, this.home.words.close);
      }),
    );
  }

  speak(language: string): void {
    if (!this.python?.answered) this.guessHome(language).catch(console.warn);
    this.next(async () => {
      this.visit.language = language;
      await this.arrive();
    });
  }

  claim(key: string, mine: boolean): void {
    this.go(undefined, () => this.python?.ask("claim", { key, mine }));
  }

  stop(): void {
    const kernel = this.stage.kernelInFront();
    if (kernel) stop(kernel).catch(console.warn);
  }

  showNotebook(shown: boolean): void {
    if (!shown && this.sheet) this.stage.present(this.sheet.panel);
    if (!shown && !this.stage.hasDocument) return this.goHome();
    this.visit.notebookShown = shown;
    this.stage.lift(shown);
    this.sheet?.arrange(!shown).catch((error) => this.fail(error));
    this.refresh();
  }

  /** A guide, slides or solutions. They are ordinary files, and nothing in them runs by itself. */
  openPaper(name: string): void {
    const path = PathExt.join(this.visit.root, name);
    if (path.endsWith(".html")) {
      void this.app.serviceManager.contents.getDownloadUrl(path).then((url) => window.open(url));
      return;
    }
    const paper = this.documents.openOrReveal(path);
    if (paper) this.stage.present(paper);
    this.showNotebook(!path.endsWith(".md"));
  }

  private go(target?: Target, first?: () => Promise<void> | void): void {
    tell();
    this.stage.wait();
    const left = this.leave();
    this.next(async () => {
      await left;
      await first?.();
      Object.assign(this.visit, { target, notebookShown: false });
      await this.arrive();
    });
  }

  /** One change of screen at a time. */
  private next(change: () => Promise<void> | void): void {
    this.queue = this.queue.then(change).catch((error) => this.fail(error));
  }

  /** A browser's Python takes a while to start, and a name can be typed meanwhile. */
  private async guessHome(language = this.visit.language): Promise<void> {
    if (!SITE) return;
    [this.home] = await Promise.all([expectedHome(SITE, language), lookForClass()]);
    this.visit.language = this.home.language;
    if (!this.visit.pupil) this.showWho();
  }

  private async connect(): Promise<Python> {
    if (this.python && !this.python.gone) return this.python;
    const { folder, root, session } = this.visit;
    if (SITE) await lookForClass();
    const python = await Python.start(this.app.serviceManager.sessions, folder, session);
    if (python.path === session) await python.settle(LEAVING_PATIENCE);
    else if (!this.python && !SITE) Object.assign(this.visit, { pupil: undefined, notebookShown: false });
    this.python = python;
    this.visit.session = python.path;
    python.greeting = { root: PathExt.relative(folder, root), teacher: ROLE === "teacher", ...CLASS };
    python.changed.connect((_, pupil) => this.onRecord(pupil));
    return python;
  }

  private async arrive(): Promise<void> {
    await this.leave();
    const python = await this.connect();
    const { language, pupil, target } = this.visit;
    const known = this.home && this.home.language === language && this.home.pupil?.key === pupil;
    if (!target || !known) {
      const home = await python.ask<Home>("home", { language, pupil });
      // Another language was chosen meanwhile, and its turn comes next.
      if (language !== this.visit.language) return;
      this.home = SITE ? ofThisSite(SITE, home) : home;
      Object.assign(this.visit, { language: this.home.language, pupil: this.home.pupil?.key });
    }
    if (!this.home.pupil) {
      if (ROLE !== "teacher") this.showWho();
      if (!target) await this.dismiss();
      // A name that is already waiting for Python comes first.
      if (ROLE !== "teacher") return this.asking?.screen.hasAttribute("aria-busy") ? undefined : this.warm();
    }
    const opened = target && (await python.ask<Opened | null>("open", { ...target, pupil: this.visit.pupil ?? "" }));
    // Python has nothing to do while JupyterLab opens the notebook.
    if (opened && SITE && opened.kind === "lesson") await this.warm();
    if (opened) return this.showSheet(opened, python);
    this.visit.target = undefined;
    if (!target && this.visit.notebookShown) return this.showNotebook(true);
    this.visit.notebookShown = false;
    this.stage.show(homeScreen(this.home, this), this.home.language);
    this.refresh();
    if (!SITE) return this.warm();
    // A quick click on a lesson is not kept waiting behind it.
    setTimeout(() => void (python.gone || python.ask("warm").catch(console.warn)), WARM_AFTER);
  }

  private async warm(): Promise<void> {
    (await this.connect()).ask("warm").catch(console.warn);
  }

  private async choose(choice: Choice): Promise<void> {
    this.visit.pupil = await (await this.connect()).ask<string>("choose", choice);
    tell();
    this.next(() => this.arrive());
  }

  private showWho(): void {
    const choose = async (choice: Choice) => {
      screen.setAttribute("aria-busy", "true");
      await this.queue;
      screen.removeAttribute("aria-busy");
      await this.choose(choice);
    };
    const [screen, before] = [whoScreen(this.home, choose), this.asking];
    const typed = before?.screen.isConnected ? [...before.screen.querySelectorAll("input")] : undefined;
    if (typed === undefined || before?.looks !== screen.outerHTML) {
      this.asking = { screen, looks: screen.outerHTML };
      this.stage.show(screen, this.home.language);
      screen.querySelectorAll("input").forEach((box, at) => (box.value = typed?.[at]?.value ?? box.value));
    }
    this.refresh();
  }

  private async showSheet(opened: Opened, python: Python): Promise<void> {
    await this.app.restored;
    const path = PathExt.join(this.visit.root, opened.path);
    this.documents.findWidget(path, "Notebook")?.dispose();
    this.opening = true;
    const panel = this.documents.open(path, "Notebook") as NotebookPanel;
    this.opening = false;
    const ways = { open: (id: string) => this.open(id), goHome: () => this.goHome() };
    const lent = { words: this.home.words, tools: this.bar.tools, ...ways };
    this.visit.used = true;
    const sheet = (this.sheet = new Sheet(panel, opened, python, this.visit.pupil ?? "", lent));
    const closed = new Promise((resolve) => panel.disposed.connect(resolve));
    void closed.then(() => this.sheet === sheet && this.onClosed());
    // A renamed notebook is the user's own, and must not keep this kernel.
    panel.context.pathChanged.connect(() => this.go(undefined, () => this.dismiss()));
    // Its kernel was shut down, or exchanged.
    panel.sessionContext.kernelChanged.connect((_, { oldValue, newValue }) => {
      if (!oldValue || oldValue.id === newValue?.id) return;
      queueMicrotask(() => this.sheet === sheet && !panel.isDisposed && this.go(this.visit.target));
    });
    this.stage.prepare(panel);
    await Promise.race([sheet.fill(), closed]);
    if (panel.isDisposed) return;
    this.title = opened.title;
    this.stage.present(panel);
    this.showNotebook(Boolean(this.visit.notebookShown));
    // JupyterLab's menus act on the active document.
    this.app.shell.activateById(panel.id);
  }

  /** Close what is open. Code that is still running is stopped. */
  private async leave(): Promise<void> {
    const { sheet, python } = this;
    this.sheet = undefined;
    this.title = "";
    if (!sheet) return;
    sheet.dispose();
    if (python && !python.gone) await python.settle(LEAVING_PATIENCE);
    // A restart may have swallowed the last draft.
    await sheet.keep(await this.connect());
  }

  /** The next pupil gets a Python in which nobody has worked. */
  private async dismiss(): Promise<void> {
    if (this.visit.used) await this.python?.end();
    this.visit.used = false;
  }

  private giveBack(path: string): void {
    this.opening = true;
    this.documents.openOrReveal(path, "Notebook");
    this.opening = false;
    if (this.home) return this.showNotebook(true);
    this.stage.leave();
    void this.python?.end();
    this.python = this.visit.session = undefined;
  }

  private onClosed(): void {
    if (ROLE) return this.goHome();
    Object.assign(this.visit, { target: undefined, notebookShown: false });
    sessionStorage.removeItem(MEMORY);
    this.stage.leave();
    this.next(() => this.leave());
  }

  private onRecord(pupil: Pupil): void {
    if (!this.sheet) return;
    if (pupil.key !== this.sheet.pupil) {
      // Somebody else has given their name inside the notebook.
      return this.go(this.visit.target, async () => {
        this.visit.pupil = pupil.key;
        await this.dismiss();
      });
    }
    if (this.home.pupil && this.home.pupil.name !== pupil.name) {
      this.home.pupil = pupil;
      this.refresh();
    }
    this.sheet.progressed.emit();
  }

  private refresh(): void {
    sessionStorage.setItem(MEMORY, JSON.stringify(this.visit));
    const { title, stage, visit } = this;
    const notebookShown = Boolean(visit.notebookShown);
    this.bar.show(this.home, { title, away: stage.away, notebookShown, role: ROLE });
  }

  private fail(error: unknown): void {
    console.error(error);
    const words = this.home?.words ?? startingWords();
    const refused = error instanceof Refusal;
    // A newer edition may have taken the place of this page's files.
    const retry = () => (SITE && !refused ? location.reload() : this.goHome());
    this.stage.fail(refused ? error.message : words.trouble, String(error), words.again, retry);
  }
}

/** The few words that are needed before Python answers. */
export function startingWords(): Home["words"] {
  return JSON.parse(PageConfig.getOption("torpedoEduWords") || "{}") as Home["words"];
}

/** A duplicated tab gets a copy of the storage, so only a reload may use it. */
function rememberedVisit(): Visit | null {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "reload" ? (JSON.parse(sessionStorage.getItem(MEMORY) ?? "null") as Visit | null) : null;
}
