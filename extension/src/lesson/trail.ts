/** The bar under a step: Back, a dot for each step, and Next. A page has named tabs instead. */

import { button, element, icon } from "../dom";
import type { Plan, Step } from "./plan";

const ICONS: Partial<Record<Step["layout"], string>> = { finish: "flag-checkered", full: "gamepad", page: "flask" };

export class Trail {
  readonly node = element("nav", "kit-trail");
  private readonly dots: HTMLButtonElement[];
  private readonly back: HTMLButtonElement;
  private readonly next: HTMLButtonElement;
  private readonly said = element("span", "kit-said");
  private at = 0;

  constructor(
    private readonly plan: Plan,
    tabs: boolean,
    go: (step: number) => void,
  ) {
    const { steps, words } = plan;
    this.dots = steps.map((step, at) => {
      if (tabs) return button("kit-tab", () => go(at), step.title);
      const face = step.task ? step.number : icon(ICONS[step.layout] ?? "circle");
      const dot = button(step.task ? "kit-step" : "kit-stopover", () => go(at), element("span", "", face));
      if (step.task) dot.dataset.id = step.task;
      dot.classList.toggle("kit-stretch", step.stretch);
      dot.title = dot.ariaLabel = step.title;
      return dot;
    });
    this.back = button("kit-back", () => go(this.at - 1), icon("arrow-left"), element("span", "", words.back));
    this.next = button("kit-next", () => go(this.at + 1), element("span", "", words.next), icon("arrow-right"));
    this.back.ariaLabel = words.back;
    this.node.ariaLabel = words.steps;
    const middle = element("div", "kit-dots", ...this.dots);
    this.said.setAttribute("aria-live", "polite");
    this.node.append(...(tabs ? [middle] : [this.back, middle, this.next]), this.said);
    steps.forEach((step, at) => step.task && this.mark(at, step.mark));
  }

  show(at: number): void {
    this.dots[this.at].ariaCurrent = null;
    this.dots[(this.at = at)].ariaCurrent = "step";
    this.said.textContent = this.plan.steps[at].title;
    this.back.disabled = at === 0;
    this.invite();
    requestAnimationFrame(() => this.dots[at].scrollIntoView({ block: "nearest", inline: "nearest" }));
  }

  mark(at: number, mark: string): void {
    const [step, dot] = [this.plan.steps[at], this.dots[at]];
    dot.dataset.mark = step.mark = mark;
    dot.classList.toggle("kit-solved", mark === "solved" || mark === "starred");
    const extra = step.stretch ? ` (${this.plan.words.stretch})` : "";
    dot.title = dot.ariaLabel = `${step.title}${extra}: ${this.plan.words[mark]}`;
    this.invite();
  }

  /** Next always works, and stands out when there is nothing more to solve here. */
  private invite(): void {
    const done = !this.plan.steps[this.at].task || this.dots[this.at].classList.contains("kit-solved");
    this.next.classList.toggle("kit-inviting", done);
  }
}
