/** Keeps a task in sight. `--tight` counts up until nothing has to be scrolled; see lesson.css. */

const TIGHTEST = 5;
const SCROLLERS = ".jp-WindowedPanel-viewport, .kit-shown[data-kit-role=story], .kit-shown .cm-scroller";

export class Fit {
  private tight = 0;
  private active = false;
  /** Once the pupil is at work, the step only ever tightens, so that nothing jumps back and forth. */
  private inUse = false;
  private frame = 0;

  constructor(
    private readonly notebook: HTMLElement,
    signal: AbortSignal,
  ) {
    const later = () => {
      if (this.active) this.frame ||= requestAnimationFrame(() => this.adjust());
    };
    const parts = new MutationObserver(later);
    const size = new ResizeObserver(() => this.begin(this.active));
    parts.observe(notebook, { childList: true, subtree: true });
    size.observe(notebook);
    notebook.addEventListener("load", later, { capture: true, signal });
    for (const name of ["pointerdown", "keydown"]) {
      notebook.addEventListener(name, () => (this.inUse = true), { capture: true, signal });
    }
    signal.addEventListener("abort", () => [parts, size].forEach((each) => each.disconnect()));
  }

  /** Another step shows, which is a task or is not. */
  begin(active: boolean): void {
    [this.active, this.inUse] = [active, false];
    this.adjust();
  }

  private adjust(): void {
    this.frame = 0;
    if (!this.inUse) this.tighten(0);
    while (this.active && this.tight < TIGHTEST && this.overflows()) this.tighten(this.tight + 1);
  }

  private tighten(tight: number): void {
    this.notebook.style.setProperty("--tight", String((this.tight = tight)));
    this.notebook.classList.toggle("kit-tight", tight > 2);
  }

  private overflows(): boolean {
    return [...this.notebook.querySelectorAll(SCROLLERS)].some((box) => box.scrollHeight > box.clientHeight + 1);
  }
}
