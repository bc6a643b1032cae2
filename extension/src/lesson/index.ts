/** Arranges the inside of a lesson or a page. */

import type { NotebookPanel } from "@jupyterlab/notebook";

import type { Kit } from "../kit";

export class LessonView {
  /** The cells hold this pupil's work, and the lesson or page is open in the kernel. */
  constructor(
    readonly panel: NotebookPanel,
    readonly kit: Kit,
  ) {}

  /** Called first, and on the way back from the full notebook. The panel shows once it is done. */
  show(): Promise<void> | void {}

  /** Leave an ordinary notebook, with its screens awake. */
  hide(): void {}

  dispose(): void {}
}
