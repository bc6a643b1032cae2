/** An open lesson or page: a notebook that shows one pupil's record, and is never saved to its file. */

import { Notification } from "@jupyterlab/apputils";
import { CodeCell } from "@jupyterlab/cells";
import { NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";
import { OutputArea } from "@jupyterlab/outputarea";
import { CommsOverSubshells } from "@jupyterlab/services";
import { Signal } from "@lumino/signaling";

import type { Opened } from "./answers";
import type { Kit } from "./kit";
import { LessonView } from "./lesson";
import { closeWidgets } from "./outputs";
import type { Python } from "./python";

const TYPING_PAUSE = 300; // milliseconds

type Lent = Pick<Kit, "words" | "tools" | "open" | "goHome">;
type Texts = { id: string; type: string; source: string }[];

export class Sheet implements Kit {
  readonly progressed = new Signal<this, void>(this);
  readonly restarted = new Signal<this, void>(this);
  readonly id: string;
  readonly kind: Kit["kind"];
  readonly language: string;
  readonly words: Kit["words"];
  readonly tools: Kit["tools"];
  readonly open: Kit["open"];
  readonly goHome: Kit["goHome"];
  private readonly awake = new Map<CodeCell, { code: string; done: Promise<void> }>();
  private readonly told = new Set<string>();
  private inside?: LessonView;
  private arranged = false;
  /** The cells as they stand, and as the record has them. These outlast the panel. */
  private cells: Texts = [];
  private kept: Texts = [];
  private timer = 0;
  private restarting = false;

  constructor(
    readonly panel: NotebookPanel,
    readonly opened: Opened,
    private readonly python: Python,
    readonly pupil: string,
    lent: Lent,
  ) {
    ({ id: this.id, kind: this.kind, language: this.language } = opened);
    ({ words: this.words, tools: this.tools, open: this.open, goHome: this.goHome } = lent);
    // A notebook joins the session that has its path, which two tabs would share. JupyterLab 4.4
    // has no public way to name another.
    Object.assign(panel.sessionContext, { _path: python.path });
    panel.context.save = () => this.keep();
  }

  /** Put the pupil's work in the cells, and open the lesson. */
  async fill(): Promise<void> {
    const { context, sessionContext, content } = this.panel;
    await context.ready;
    const { model } = context;
    const wanted = this.opened.notebook.cells;
    const inFile = [...model.cells];
    const alike = (at: number) => bare({ ...inFile[at].toJSON(), id: inFile[at].id }) === bare(wanted[at]);
    if (inFile.length === wanted.length && wanted.every((_, at) => alike(at))) {
      inFile.forEach(({ sharedModel }, at) => {
        if (sharedModel.getSource() !== wanted[at].source) sharedModel.setSource(wanted[at].source);
        sharedModel.clearUndoHistory();
      });
    } else model.fromJSON(this.opened.notebook);
    model.deleteMetadata("widgets");
    model.sharedModel.clearUndoHistory();
    this.onChange();
    this.kept = this.cells;
    model.contentChanged.connect(this.onChange, this);
    model.stateChanged.connect(this.onChange, this);
    NotebookActions.executionScheduled.connect(this.onRun, this);
    await sessionContext.ready;
    const kernel = sessionContext.session?.kernel;
    if (this.panel.isDisposed || !kernel) return;
    // The games' callbacks must run one at a time, also in a JupyterLab that is not the kit's.
    kernel.commsOverSubshells = CommsOverSubshells.Disabled;
    this.python.borrow(kernel);
    kernel.statusChanged.connect(this.onStatus, this);
    kernel.connectionStatusChanged.connect(this.onConnection, this);
    const first = content.widgets[0];
    if (this.opened.opening && first instanceof CodeCell) void this.wake(first, this.opened.opening);
    this.inside = new LessonView(this.panel, this);
    await this.arrange(true);
  }

  /** One step at a time, or the full notebook. */
  async arrange(inSteps: boolean): Promise<void> {
    if (inSteps === this.arranged) return;
    this.arranged = inSteps;
    await (inSteps ? this.inside?.show() : this.inside?.hide());
  }

  ask<Answer>(question: string, values?: object): Promise<Answer> {
    // What is asked may run the pupil's code, and that may never end.
    this.keepSoon(0);
    return this.python.ask(question, values);
  }

  wake(cell: CodeCell, code: string): Promise<void> {
    let woken = this.awake.get(cell);
    if (!woken) {
      cell.model.trusted = true;
      const run = async (): Promise<void> => {
        const reply = await OutputArea.execute(code, cell.outputArea, this.panel.sessionContext, { cellId: cell.model.id });
        // A failing cell cancels all that waits behind it.
        if (reply && !["ok", "error"].includes(reply.content.status) && this.awake.get(cell) === woken) return run();
      };
      // The pupil's own run, or a restart, may cut it short.
      woken = { code, done: run().catch(ignore) };
      this.awake.set(cell, woken);
    }
    return woken.done;
  }

  async run(cell: CodeCell): Promise<void> {
    await NotebookActions.runCells(this.panel.content, [cell], this.panel.sessionContext);
  }

  /** Send the cells to the pupil's record, if they have changed. */
  async keep(python = this.python): Promise<void> {
    clearTimeout(this.timer);
    this.timer = 0;
    const { pupil, cells, kept: before } = this;
    if (JSON.stringify(cells) === JSON.stringify(before)) return;
    this.kept = cells;
    const notices = await python
      .ask<string[]>("keep", { pupil, path: this.opened.path, cells, before })
      .catch((error: unknown) => {
        this.kept = before;
        throw error;
      });
    for (const notice of notices.filter((each) => !this.told.has(each))) {
      this.told.add(notice);
      Notification.warning(notice, { autoClose: false });
    }
  }

  dispose(): void {
    this.keepSoon(0);
    Signal.clearData(this);
    this.inside?.dispose();
    this.tools.replaceChildren();
    if (!this.panel.isDisposed) closeWidgets(this.panel);
    this.panel.dispose();
  }

  private keepSoon(pause: number): void {
    if (pause) this.timer ||= window.setTimeout(() => this.keepSoon(0), pause);
    else this.keep().catch(console.warn);
  }

  private onChange(): void {
    if (this.panel.isDisposed) return;
    const { model } = this.panel.context;
    model.dirty = false;
    this.cells = [...model.cells].map(({ id, type, sharedModel }) => ({ id, type, source: sharedModel.getSource() }));
    this.keepSoon(TYPING_PAUSE);
  }

  private onStatus(_: unknown, status: string): void {
    if (status.endsWith("restarting")) this.restarting = true;
  }

  /** After a restart, wake again what was awake. It is all sent at once, ahead of any "Run All". */
  private onConnection(_: unknown, status: string): void {
    if (!this.restarting || status !== "connected") return;
    this.restarting = false;
    this.python.reconnect();
    const opened = this.ask("open", { pupil: this.pupil, path: this.opened.path });
    const were = [...this.awake].filter(([cell]) => !cell.isDisposed);
    this.awake.clear();
    const woken = were.map(([cell, { code }]) => this.wake(cell, code));
    Promise.all([opened, ...woken]).then(() => this.restarted.emit(), console.warn);
  }

  private onRun(_: unknown, { notebook }: { notebook: unknown }): void {
    if (notebook === this.panel.content) this.keepSoon(0);
  }
}

/** A cell less its text, and less the mark that the server adds. */
function bare(cell: object): string {
  const { id, cell_type, metadata, outputs } = cell as Record<string, object | undefined>;
  const marks = Object.entries(metadata ?? {}).filter(([name]) => name !== "trusted");
  return JSON.stringify([id, cell_type, marks.sort(), outputs]);
}

function ignore(): void {}
