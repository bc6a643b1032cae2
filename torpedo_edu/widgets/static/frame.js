// What every screen needs from the page around it.
const NEXT = [".kit-next", ".kit-interactive", ".kit-primary", "button"];

function attach(root, signal) {
  const listen = (target, name, listener) => target.addEventListener(name, listener, { capture: true, signal });
  const usable = (each) => each.isConnected && !each.disabled && each.offsetParent !== null;
  let keyboard = false;
  let focused = null;
  let guessed = false;

  // Plain keys belong to the game: to JupyterLab, D D would delete the cell.
  listen(window, "keydown", (event) => {
    const command = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    root.toggleAttribute("data-lm-suppress-shortcuts", !command);
    keyboard = true;
    guessed = false;
  });
  listen(window, "pointerdown", () => (keyboard = false));

  // The second half of a double click would land on whatever the first half brought up.
  listen(root, "click", (event) => {
    const button = event.target.closest("button");
    if (event.detail > 1 && button && !button.matches(".kit-repeats")) event.stopPropagation();
  });

  // A held key would likewise press one button after another.
  listen(root, "keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
  });

  // When the focused control goes away, the keyboard goes on from the likeliest next one.
  // New parts appear one by one, so until the next key a likelier one may take over.
  listen(window, "focusin", (event) => (focused = root.contains(event.target) ? event.target : null));
  const observer = new MutationObserver(() => {
    if (!keyboard || !focused || (usable(focused) && !guessed)) return;
    guessed = true;
    const next = NEXT.flatMap((selector) => [...root.querySelectorAll(selector)]).find(usable);
    next?.focus({ preventScroll: true });
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["disabled", "style", "class"] });
  signal.addEventListener("abort", () => observer.disconnect());
}

function render({ model, el }) {
  const listening = new AbortController();
  const timer = setInterval(() => {
    if (!el.parentElement) return;
    clearInterval(timer);
    el.parentElement.lang = model.get("language");
    attach(el.parentElement, listening.signal);
  }, 10);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) model.send({ event: "reduced_motion" });
  return () => {
    clearInterval(timer);
    listening.abort();
  };
}

export default { render };
