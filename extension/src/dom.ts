/** Builds elements. Words only ever become text. */

type Child = Node | string | null | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  css: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (css) made.className = css;
  for (const child of children) if (child) made.append(typeof child === "string" ? legible(child) : child);
  return made;
}

/** The names to pick begin with an animal, which an old computer would draw as an empty box. */
export function legible(text: string): string {
  return text.replace(/(\p{Emoji_Presentation}) (?=\p{L})/gu, (whole, sign: string) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen?.fillText(sign, 0, 12);
    const coloured = pen?.getImageData(0, 0, 16, 16).data.some((part, at) => part && at % 4 < 3);
    return coloured ? whole : "";
  });
}

export function button(css: string, act: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element("button", css, ...children);
  made.type = "button";
  // The second half of a double click would land on whatever the first half brought up.
  made.addEventListener("click", (event) => event.detail > 1 || act());
  return made;
}

/** One of the Font Awesome icons that JupyterLab brings. */
export function icon(name: string): HTMLElement {
  const made = element("i", `fa fa-${name}`);
  made.setAttribute("aria-hidden", "true");
  return made;
}

/** As an image, an SVG can run no script. */
export function picture(svg: string, css = ""): HTMLImageElement {
  const made = element("img", css);
  made.alt = "";
  made.draggable = false;
  made.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return made;
}
