/** What widgets/lesson/steps.py says about a notebook. */

export interface Key {
  label: string;
  before: string;
  after: string;
  statement: boolean;
}

export interface Part {
  cell: number;
  role: "story" | "words" | "card" | "answer" | "code" | "screen" | "setup";
  /** The code that brings its output alive, if any may run by itself. */
  wake: string;
}

export interface Step {
  layout: "task" | "python" | "fleet" | "page" | "full" | "game" | "finish";
  title: string;
  parts: Part[];
  task: string;
  picture: string;
  keys: Key[];
  mark: string;
  /** A task's own number, which stays when a course skips others. */
  number: string;
  stretch: boolean;
  /** HTML: what a test adds to the task's words for this pupil. */
  variant: string;
}

export interface Plan {
  steps: Step[];
  /** The step to go on with. */
  at: number;
  words: Record<string, string>;
}
