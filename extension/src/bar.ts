/** The bar at the top of every screen. */

import type { Home } from "./answers";
import { CLASS } from "./classroom";
import { button, element, icon } from "./dom";

export interface BarActions {
  goHome(): void;
  askWho(): void;
  saveWork(): void;
  loadWork(): void;
  stop(): void;
  showNotebook(shown: boolean): void;
  speak(language: string): void;
}

export interface BarState {
  title: string;
  /** Whether a lesson, a page or a paper is open. */
  away: boolean;
  notebookShown: boolean;
  role: string;
}

export class Bar {
  readonly node = element("header", "kit-top");

  /** Lent to the lesson or page that is open. */
  readonly tools = element("span", "kit-top-tools");

  constructor(private readonly actions: BarActions) {}

  show(home: Home, { title, away, notebookShown, role }: BarState): void {
    const { actions } = this;
    const { words } = home;
    const tool = (css: string, name: string, label: string, act: () => void) => {
      const made = button(css, act, icon(name), element("span", "", label));
      made.title = label;
      return made;
    };
    const notebook = notebookShown ? words.hide_notebook : words.show_notebook;
    const name = home.pupil?.name ?? (role === "teacher" ? words.teacher : words.who);
    const who = tool("kit-who", "user", name, () => actions.askWho());
    const signsOut = CLASS.server && home.pupil;
    who.title = signsOut ? words.sign_out : words.change_pupil;
    if (signsOut) who.append(icon("sign-out"));
    const files = [
      ...(home.pupil ? [tool("kit-save-work", "download", words.save_work, () => actions.saveWork())] : []),
      tool("kit-load-work", "upload", words.load_work, () => actions.loadWork()),
    ];
    const focused = this.node.querySelector(":focus")?.className;
    this.node.lang = home.language;
    this.node.replaceChildren(
      tool("kit-home", "home", words.home, () => actions.goHome()),
      element("span", "kit-top-title", title),
      ...(away
        ? [
            this.tools,
            tool("kit-stop", "stop", words.stop, () => actions.stop()),
            tool("kit-notebook", "code", notebook, () => actions.showNotebook(!notebookShown)),
          ]
        : [
            ...(role === "pupil" ? [] : [tool("kit-jupyter", "code", "JupyterLab", () => actions.showNotebook(true))]),
            ...(role === "teacher" && !home.pupil ? [] : files),
            this.languages(home),
          ]),
      who,
    );
    if (focused) this.node.querySelector<HTMLElement>(`[class="${focused}"]`)?.focus();
  }

  private languages(home: Home): HTMLElement {
    const choices = Object.entries(home.languages).map(([code, name]) => {
      const choice = button(`kit-language kit-language-${code}`, () => this.actions.speak(code), name);
      choice.lang = choice.dataset.id = code;
      choice.setAttribute("aria-pressed", String(code === home.language));
      return choice;
    });
    const group = element("div", "kit-languages", ...choices);
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", home.words.language);
    return group;
  }
}
