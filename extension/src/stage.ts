/** The window: one of the kit's screens, one document with no JupyterLab around it, or JupyterLab. */

import type { JupyterFrontEnd } from "@jupyterlab/application";
import type { IDocumentWidget } from "@jupyterlab/docregistry";
import { NotebookPanel } from "@jupyterlab/notebook";
import type { Kernel } from "@jupyterlab/services";
import type { Widget } from "@lumino/widgets";

import { button, element } from "./dom";

export class Stage {
  /** Whether a document or JupyterLab shows, and none of the kit's screens. */
  away = false;
  private readonly screen = element("main", "kit-front");
  private document?: Widget;

  /** `onOther` is called when a link has led to a document that needs JupyterLab around it. */
  constructor(
    private readonly app: JupyterFrontEnd,
    private readonly bar: HTMLElement,
    onOther: () => void,
  ) {
    this.screen.setAttribute("data-lm-suppress-shortcuts", "true");
    app.shell.currentChanged?.connect((_, { newValue }) => {
      const inView = this.away && document.body.classList.contains("kit-view");
      if (!inView || !newValue || newValue === this.document) return;
      const { context } = newValue as Partial<Pick<IDocumentWidget, "context">>;
      if (!context) this.lift(false);
      else if (newValue.node.querySelector(".jp-MarkdownViewer")) this.present(newValue);
      // Once it is read, a notebook of the kit is closed, and opened again as the pupil's.
      else void context.ready.then(() => setTimeout(() => newValue.isDisposed || onOther()));
    });
    const noMenu = (event: Event) => document.body.classList.contains("kit-view") && event.stopPropagation();
    window.addEventListener("contextmenu", noMenu, true);
  }

  get hasDocument(): boolean {
    return this.document?.isDisposed === false;
  }

  show(content: HTMLElement, language: string): void {
    this.cover(content);
    this.screen.lang = language;
    const heading = content.querySelector("h1");
    if (heading) heading.tabIndex = -1;
    // On a tablet, the keyboard would cover the names.
    const box = matchMedia("(pointer: fine)").matches ? content.querySelector("input") : null;
    (box ?? heading)?.focus({ preventScroll: true });
  }

  wait(): void {
    this.cover(element("div", "kit-waiting", element("span", ""), element("span", ""), element("span", "")));
  }

  fail(message = "", cause: string, again = "↻", retry: () => void): void {
    const details = element("p", "", cause.includes(message) && message ? "" : cause);
    this.show(
      element("div", "kit-trouble", element("h1", "", message), button("kit-go", retry, again), details),
      this.screen.lang,
    );
  }

  /** Give a document its size, behind the screen that is showing. */
  prepare(widget: Widget): void {
    this.document?.removeClass("kit-stage");
    this.document = widget;
    widget.addClass("kit-stage");
  }

  present(widget: Widget): void {
    this.prepare(widget);
    this.away = true;
    this.screen.remove();
  }

  /** Show JupyterLab around the document, or hide it. */
  lift(lifted: boolean): void {
    if (lifted) this.screen.remove();
    this.away = true;
    document.body.classList.toggle("kit-view", !lifted);
    if (this.document?.isDisposed === false && !lifted) this.app.shell.activateById(this.document.id);
    this.app.shell.fit();
    // JupyterLab does not know that the document had the whole window, and would keep its width.
    if (this.hasDocument) this.document?.update();
  }

  /** Give the whole window back to JupyterLab. */
  leave(): void {
    this.lift(true);
    this.bar.remove();
    document.body.classList.remove("kit-framed");
  }

  kernelInFront(): Kernel.IKernelConnection | null | undefined {
    const notebook = [this.app.shell.currentWidget, this.document].find((each) => each instanceof NotebookPanel);
    return notebook?.sessionContext.session?.kernel;
  }

  private cover(content: HTMLElement): void {
    this.away = false;
    this.document?.removeClass("kit-stage");
    this.document = undefined;
    this.screen.replaceChildren(content);
    this.screen.scrollTop = 0;
    document.body.classList.add("kit-framed", "kit-view");
    if (!this.bar.isConnected) document.body.prepend(this.bar);
    this.bar.after(this.screen);
  }
}
