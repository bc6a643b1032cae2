/** The buttons under a cell: those that type, and Run. */

import { button, element, icon } from "../dom";
import type { Editor } from "./editor";
import type { Key, Plan } from "./plan";

export function runButton(words: Plan["words"], run: () => void): HTMLElement {
  return button("kit-run", run, icon("play"), words.run);
}

/** For a long program. While it is pressed, lesson.css gives the editor the room of the words. */
export function enlargeButton(words: Plan["words"]): HTMLElement {
  const made = element("button", "kit-enlarge", icon("expand"));
  Object.assign(made, { type: "button", title: words.enlarge, ariaLabel: words.enlarge, ariaPressed: "false" });
  made.addEventListener("click", () => {
    const on = made.ariaPressed !== "true";
    made.ariaPressed = String(on);
    made.replaceChildren(icon(on ? "compress" : "expand"));
  });
  return made;
}

export function keys(editor: Editor, commands: Key[], words: Plan["words"]): HTMLElement[] {
  // Unlike other buttons, these are meant for quick clicks.
  const key = (face: Node | string, act: () => void, name = "") => {
    const made = element("button", "kit-key", face);
    made.type = "button";
    if (name) made.title = made.ariaLabel = words[name];
    made.dataset.id = name || made.textContent;
    let touched = false;
    made.addEventListener("pointerdown", (event) => (touched = event.pointerType !== "mouse"));
    made.addEventListener("mousedown", (event) => event.preventDefault());
    made.addEventListener("click", (event) => {
      act();
      // On a tablet, the focus would bring up a keyboard over the buttons.
      if (event.detail && !touched) editor.focus();
    });
    return made;
  };
  const colon = { label: ":", before: ":", after: "", statement: false };
  return [
    element("div", "kit-commands", ...commands.map((each) => key(each.label, () => editor.type(each)))),
    element(
      "div",
      "kit-signs",
      key(":", () => editor.type(colon), "colon"),
      key(icon("indent"), () => editor.indent(true), "indent"),
      key(icon("outdent"), () => editor.indent(false), "outdent"),
      key("↵", () => editor.newLine(), "new_line"),
      key(icon("backspace"), () => editor.erase(), "erase"),
      key(icon("undo"), () => editor.undo(), "undo"),
    ),
  ];
}
