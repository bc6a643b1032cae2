/** Arranges the inside of a lesson or a page, one step at a time. lesson.css does the placing. */

import { type Cell, CodeCell, MarkdownCell } from "@jupyterlab/cells";
import type { CodeMirrorEditor } from "@jupyterlab/codemirror";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { button, element, icon } from "../dom";
import type { Kit } from "../kit";
import { Editor } from "./editor";
import { Fit } from "./fit";
import { enlargeButton, keys, runButton } from "./keys";
import type { Part, Plan, Step } from "./plan";
import { Trail } from "./trail";

/** The step on the screen is drawn first, and then the next is woken. In milliseconds. */
const AHEAD_AFTER = 400;
const ROOMY: Step["layout"][] = ["fleet", "full", "game"];

/** A cell in its step. */
interface Placed extends Omit<Part, "cell"> {
  cell: Cell;
  step: number;
}

export class LessonView {
  private readonly editors = new WeakMap<Cell, Editor>();
  private readonly disposed = new AbortController();
  private readonly running = new Set<Cell>();
  /** Aborted when the full notebook shows. */
  private arranged?: AbortController;
  private placed: Placed[] = [];
  private steps: Step[] = [];
  private trail?: Trail;
  private fit?: Fit;
  private at?: number;
  private timer = 0;

  constructor(
    private readonly panel: NotebookPanel,
    private readonly kit: Kit,
  ) {
    // The cards speak in the full notebook too. See widgets/static/in_view.js.
    this.hear<string>("kit-mark", ({ step }, mark) => this.trail?.mark(step, mark));
    this.hear<string>("kit-answer", ({ cell }, code) => this.withEditor(cell, (editor) => (editor.code = code)));
    this.hear<string>("kit-offer", ({ cell }, code) =>
      this.withEditor(cell, (editor) => /^\s*[^#\s]/m.test(editor.code) || (editor.code = code)),
    );
    this.hear<{ line: number; fault: number }>("kit-lines", ({ cell }, { line, fault }) =>
      this.editors.get(cell)?.light(line, fault),
    );
    const { signal } = this.disposed;
    panel.node.addEventListener("click", (event) => this.onClick(event), { signal });
  }

  /** Called after the constructor, and on the way back from the full notebook. */
  show(): Promise<void> {
    const { content: notebook, node } = this.panel;
    const { signal } = (this.arranged = new AbortController());
    const config = notebook.notebookConfig;
    // Full windowing would take the cells that seem far away out of the page.
    if (config.windowingMode === "full") notebook.notebookConfig = { ...config, windowingMode: "defer" };
    node.classList.add("kit-steps");
    node.lang = this.kit.language;
    // To JupyterLab, Escape and D D would delete a cell.
    notebook.node.setAttribute("data-lm-suppress-shortcuts", "true");
    node.addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal });
    // A double click on words would show their Markdown.
    node.addEventListener("dblclick", (event) => event.stopPropagation(), { capture: true, signal });
    // One step is no feed of articles.
    const { role } = notebook.viewportNode;
    notebook.viewportNode.role = "group";
    signal.addEventListener("abort", () => {
      notebook.viewportNode.role = role;
      node.classList.remove("kit-steps");
      notebook.node.removeAttribute("data-lm-suppress-shortcuts");
    });
    this.fit = new Fit(notebook.node, signal);
    return this.arrange(signal);
  }

  /** Leave an ordinary notebook, with every card alive. */
  hide(): void {
    this.clear();
    const shown = this.partsOf(this.at ?? 0)[0]?.cell;
    void Promise.all(this.placed.map((each) => this.wakeCell(each))).then(() => {
      if (this.arranged?.signal.aborted) shown?.node.scrollIntoView();
    });
  }

  dispose(): void {
    this.clear();
    this.disposed.abort();
  }

  private clear(): void {
    clearTimeout(this.timer);
    this.arranged?.abort();
    for (const { cell } of this.placed) {
      if (cell.isDisposed) continue;
      this.editors.get(cell)?.release();
      cell.node.classList.remove("kit-shown", "kit-roomy");
      if (cell instanceof CodeCell) cell.outputArea.removeClass("kit-full");
      delete cell.node.dataset.kitRole;
    }
  }

  private async arrange(signal: AbortSignal): Promise<void> {
    const cells = [...this.panel.content.widgets];
    const texts = cells.map(({ model }) => ({ id: model.id, type: model.type, source: model.sharedModel.getSource() }));
    const plan = await this.kit.ask<Plan>("steps", { id: this.kit.id, cells: texts });
    if (signal.aborted || !plan.steps.length) return;
    this.steps = plan.steps;
    this.placed = plan.steps.flatMap(({ parts }, step) => parts.map((part) => ({ ...part, cell: cells[part.cell], step })));
    const trail = (this.trail = new Trail(plan, this.kit.kind === "page", (step) => this.go(step)));
    const add = (parent: Element | null, made: HTMLElement) => {
      parent?.append(made);
      signal.addEventListener("abort", () => made.remove());
    };
    if (plan.steps.length > 1) add(this.panel.node, trail.node);
    if (plan.steps[0].layout === "game" && plan.steps[1]) {
      const rules = button("kit-rules", () => this.go(this.at ? 0 : 1), icon("book"), element("span", "", plan.steps[1].title));
      add(this.kit.tools, rules);
    }
    for (const { cell, role, step } of this.placed) {
      cell.node.dataset.kitRole = role;
      // The label after a stretch task's heading.
      if (plan.steps[step].stretch) cell.node.style.setProperty("--stretch", JSON.stringify(plan.words.stretch));
      if (cell instanceof MarkdownCell) cell.rendered = true;
      if (role === "words" && plan.steps[step].variant) {
        const variant = Object.assign(element("p", "kit-variant"), { innerHTML: plan.steps[step].variant });
        void cell.ready.then(() => signal.aborted || add(cell.node, variant));
      }
      if (cell instanceof CodeCell && ROOMY.includes(plan.steps[step].layout)) {
        cell.addClass("kit-roomy");
        cell.outputArea.addClass("kit-full");
      }
      if (role !== "answer" && role !== "code") continue;
      this.withEditor(cell, (editor) => {
        if (signal.aborted) return;
        if (role === "answer") editor.guard(`%%task ${plan.steps[step].task}`);
        const typing = role === "answer" ? keys(editor, plan.steps[step].keys, plan.words) : [];
        const run = runButton(plan.words, () => this.run(cell));
        add(cell.node.querySelector(".jp-Cell-inputWrapper"), element("div", "kit-keys", ...typing, run));
        if (role === "answer") add(cell.node.querySelector(".jp-InputArea"), enlargeButton(plan.words));
      });
    }
    this.go(Math.min(this.at ?? plan.at, plan.steps.length - 1));
  }

  private go(at: number): void {
    const step = this.steps[at];
    if (!step) return this.kit.goHome();
    const { content: notebook, node } = this.panel;
    this.at = at;
    for (const each of this.placed) each.cell.toggleClass("kit-shown", each.step === at);
    Object.assign(node.dataset, { kitLayout: step.layout, kitPicture: step.picture });
    notebook.viewportNode.scrollTop = 0;
    this.trail?.show(at);
    this.fit?.begin(step.layout === "task" || step.layout === "python");
    clearTimeout(this.timer);
    void this.wake(at).then(() => {
      clearTimeout(this.timer);
      if (this.at === at) this.timer = window.setTimeout(() => void this.wake(at + 1), AHEAD_AFTER);
    });
  }

  private partsOf(at: number): Placed[] {
    return this.placed.filter(({ step }) => step === at);
  }

  private async wake(at: number): Promise<void> {
    if (this.arranged?.signal.aborted) return;
    await Promise.all(this.partsOf(at).map((each) => this.wakeCell(each)));
  }

  private async wakeCell({ cell, wake }: Placed): Promise<void> {
    if (wake && cell instanceof CodeCell) await this.kit.wake(cell, wake);
  }

  private run(cell: Cell): void {
    const placed = this.placed.find((each) => each.cell === cell);
    if (!placed || !(cell instanceof CodeCell) || this.running.has(cell)) return;
    const judge = async () => {
      await this.wakeCell(placed);
      const values = { task: this.steps[placed.step].task, code: this.editors.get(cell)?.code ?? "" };
      // If the card is gone, as when its output was cleared, the cell makes another.
      if (!(await this.kit.ask<boolean>("run", values))) await this.kit.run(cell);
    };
    const execute = async () => {
      if (this.kit.kind === "lesson") await this.kit.ask("recall", { code: cell.model.sharedModel.getSource() });
      await this.kit.run(cell);
    };
    this.running.add(cell);
    cell.removeClass("kit-ran");
    cell.addClass("kit-busy");
    (placed.role === "answer" ? judge() : execute()).catch(console.warn).finally(() => {
      this.running.delete(cell);
      if (!cell.isDisposed) cell.node.classList.replace("kit-busy", "kit-ran");
    });
  }

  private withEditor(cell: Cell, act: (editor: Editor) => void): void {
    void cell.ready.then(() => {
      const editor = this.editors.get(cell) ?? new Editor(cell.editor as CodeMirrorEditor);
      this.editors.set(cell, editor);
      act(editor);
    });
  }

  private hear<Detail>(name: string, act: (placed: Placed, detail: Detail) => void): void {
    const listener = (event: Event) => {
      const placed = this.placed.find(({ cell }) => cell.node.contains(event.target as Node));
      if (placed) act(placed, (event as CustomEvent<Detail>).detail);
    };
    this.panel.node.addEventListener(name, listener, { signal: this.disposed.signal });
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const typed = this.partsOf(this.at ?? -1).filter(({ role }) => role === "answer" || role === "code");
    const cell = (typed.find((each) => each.cell.node.contains(target)) ?? typed.find(({ role }) => role === "answer"))?.cell;
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      if (cell) this.run(cell);
    } else if (event.key === "Escape" && target.closest(".cm-editor")) {
      cell?.node.querySelector<HTMLElement>(".kit-run")?.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** The last step's card leads back to a task, on to a lesson, or home. */
  private onClick(event: MouseEvent): void {
    const target = (event.target as Element).closest<HTMLElement>(".course-finish :is([data-step], [data-open])");
    const { step, open } = target?.dataset ?? {};
    if (step && this.arranged?.signal.aborted) {
      this.placed.find((each) => this.steps[each.step].task === step)?.cell.node.scrollIntoView();
    } else if (step) this.go(this.steps.findIndex(({ task }) => task === step));
    else if (open) this.kit.open(open);
    else if (open === "") this.kit.goHome();
  }
}
