/** What the frame lends to the inside of a lesson or a page. */

import type { CodeCell } from "@jupyterlab/cells";
import type { ISignal } from "@lumino/signaling";

export interface Kit {
  /** The lesson's or the page's id. */
  readonly id: string;
  readonly kind: "lesson" | "page";
  readonly language: string;
  /** The view's words, from jupyter/view_words.py. */
  readonly words: Readonly<Record<string, string>>;
  /** An empty place in the top bar. */
  readonly tools: HTMLElement;
  /** The pupil's record has changed: a task was tried, or a hint taken. */
  readonly progressed: ISignal<unknown, void>;
  /** Python has restarted, and the cells that were awake are awake again. */
  readonly restarted: ISignal<unknown, void>;

  /** Call a function that widgets/home/questions.py names in INSIDE. Values travel as JSON. */
  ask<Answer>(question: string, values?: object): Promise<Answer>;
  /** Run `code`, which Python gave, into a cell's output: once, and again after each restart. */
  wake(cell: CodeCell, code: string): Promise<void>;
  /** Run the cell's own text. Only for the pupil's click or key. */
  run(cell: CodeCell): Promise<void>;
  /** Leave for another lesson or page. */
  open(id: string): void;
  goHome(): void;
}
