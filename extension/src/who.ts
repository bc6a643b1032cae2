/** The screen that asks who is here. */

import { type Home, Refusal } from "./answers";
import { CLASS, codeBox } from "./classroom";
import { button, element, icon, legible, picture } from "./dom";

export type Choice = { key: string } | { name: string; another?: boolean; code?: string };

export function whoScreen(home: Home, choose: (choice: Choice) => Promise<void>): HTMLElement {
  const { words } = home;
  const note = element("p", "kit-name-note");
  note.setAttribute("role", "status");
  const namesake = (name: string, given?: string) => {
    const label = words.another.replace("{name}", () => name);
    return button("kit-another", () => send({ name, another: true, code: given || code?.value }), label);
  };
  const send = (choice: Choice) =>
    void choose(choice).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      note.replaceChildren(element("b", "kit-refusal", error.message));
      if (!("name" in choice) || !["name_taken", "locked"].includes(error.code ?? "")) return;
      note.append(namesake(choice.name, choice.code));
      // The secret is typed over the class code, which the QR code may have filled in.
      code?.select();
    });

  const box = element("input", "kit-name");
  Object.assign(box, { type: "text", autocomplete: "off", spellcheck: false, placeholder: words.your_name });
  box.setAttribute("aria-label", words.your_name);
  box.setAttribute("autocapitalize", "words");
  box.addEventListener("input", () => {
    const same = (name: string) => !name.localeCompare(box.value.trim(), "en", { sensitivity: "base" });
    const name = home.pupils.find((pupil) => same(pupil.name))?.name;
    if (!name) return note.replaceChildren(code ? words.code_help : "");
    note.replaceChildren(words.name_known.replace("{name}", () => name), namesake(name));
  });
  const code = CLASS.server ? codeBox(words) : null;
  const go = element("button", "kit-go", words.go, icon("arrow-right"));
  const form = element("form", "kit-name-form", box, code, go);
  if (code) note.append(words.code_help);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ name: box.value, code: code?.value });
  });

  const known = home.pupils.map(({ key, name }) =>
    button("kit-pupil", () => send(code?.value ? { name, code: code.value } : { key }), badge(name), element("span", "", name)),
  );
  const offered = home.suggestions.map((name) =>
    button("kit-suggestion", () => send({ name, code: code?.value }), name),
  );
  return element(
    "div",
    "kit-asking",
    element("div", "kit-crest", picture(home.crest[0]), element("h1", "", words.who), picture(home.crest[1])),
    known.length > 0 && element("div", "kit-pupils", ...known),
    element(
      "div",
      "kit-newcomer",
      element("h2", "", known.length ? words.new_here : words.type_name),
      form,
      note,
      element("h2", "", words.pick_name),
      element("div", "kit-suggestions", ...offered),
    ),
  );
}

/** A child finds their own colour sooner than their name. */
function badge(name: string): HTMLElement {
  const letters = [...legible(name)];
  const made = element("span", "kit-badge");
  made.dataset.letter = letters[0].toUpperCase();
  const hue = letters.reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  made.style.setProperty("--hue", String(hue));
  made.setAttribute("aria-hidden", "true");
  return made;
}
