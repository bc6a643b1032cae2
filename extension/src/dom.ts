/** Builds elements. Words only ever become text. */

type Child = Node | string | null | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  css: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (css) made.className = css;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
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
