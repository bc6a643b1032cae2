/** What the view adds when a class server serves it: a box for the class code or a pupil's secret. */

import { type Home, Refusal } from "./answers";
import { element } from "./dom";

/** As Python's greeting has it. Empty anywhere else. */
export const CLASS: { server?: string; class_id?: string } = {};

/** The QR code's link ends like this. */
const INVITED = /^#code=(\w+)$/.exec(location.hash)?.[1] ?? "";
const address = new URL("class.json", location.href);
let asked: Promise<void> | undefined;

/** With no answer at all it fails, as pupils' work would otherwise lie open. */
export function lookForClass(): Promise<void> {
  return (asked ??= fetch(address).then(async (reply) => {
    const found = (await reply.json().catch(() => null)) as { class?: string } | null;
    if (found?.class) Object.assign(CLASS, { server: new URL(".", address).href.slice(0, -1), class_id: found.class });
  }));
}

export function codeBox(words: Home["words"]): HTMLInputElement {
  const box = element("input", "kit-code");
  Object.assign(box, { type: "text", autocomplete: "off", spellcheck: false, placeholder: words.code_or_secret });
  box.setAttribute("aria-label", words.code_or_secret);
  box.setAttribute("autocapitalize", "characters");
  box.value = INVITED;
  return box;
}

/** On the home screen: the newcomer's secret, or why their work is not reaching the class. */
export function standingNotice({ standing, words }: Home, join: (code: string) => Promise<void>): HTMLElement[] {
  if (!standing) return [];
  const said = element("span", "", standing.words);
  said.setAttribute("role", "status");
  const secret = Boolean(standing.secret) && element("b", "kit-secret", standing.secret ?? "");
  const notice = element("form", "kit-notice kit-standing", said, secret);
  const box = codeBox(words);
  if (standing.asks) notice.append(box, element("button", "kit-join", words.join));
  notice.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!box.value.trim()) return box.focus();
    void join(box.value).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      said.replaceChildren(element("b", "", error.message));
    });
  });
  return [notice];
}
