// What every screen needs from the page around it.
const NEXT = [".kit-focus", ".kit-interactive", ".kit-primary", "button"];
const SETTLED_AFTER = 400; // milliseconds

// A new view arrives part by part. If the card collapsed meanwhile, the notebook would scroll away.
function keepHeight(root, signal) {
  let height = 0;
  let timer = null;
  const sizes = new ResizeObserver(() => (height = root.offsetHeight));
  const parts = new MutationObserver((changes) => {
    const emptied = changes.some((change) => change.target === root && change.removedNodes.length);
    if (emptied && !timer) root.style.minHeight = `${height}px`;
    if (!emptied && !timer) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      root.style.minHeight = "";
      timer = null;
    }, SETTLED_AFTER);
  });
  sizes.observe(root);
  parts.observe(root, { childList: true });
  signal.addEventListener("abort", () => [sizes, parts].forEach((each) => each.disconnect()));
}

// ipywidgets gives a slider no name, and makes an icon's private character part of a button's.
function nameControls(root) {
  for (const handle of root.querySelectorAll(".widget-slider [role=slider]:not([aria-label])")) {
    const label = handle.closest(".widget-slider").querySelector(".widget-label").textContent.trim();
    if (label) handle.ariaLabel = label;
  }
  for (const icon of root.querySelectorAll("i.fa:not([aria-hidden])")) icon.ariaHidden = "true";
}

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
    nameControls(root);
    if (!keyboard || !focused || (usable(focused) && !guessed)) return;
    guessed = true;
    const candidates = NEXT.flatMap((selector) => [...root.querySelectorAll(`${selector}:not(.kit-no-focus)`)]);
    candidates.find(usable)?.focus({ preventScroll: true });
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["disabled", "style", "class"] });
  signal.addEventListener("abort", () => observer.disconnect());
  nameControls(root);
}

function render({ model, el }) {
  const listening = new AbortController();
  const timer = setInterval(() => {
    if (!el.parentElement) return;
    clearInterval(timer);
    el.parentElement.lang = model.get("language");
    attach(el.parentElement, listening.signal);
    keepHeight(el.parentElement, listening.signal);
    const stand = () => el.parentElement?.classList.toggle("kit-still", !model.get("animated"));
    model.on("change:animated", stand);
    stand();
  }, 10);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) model.send({ event: "reduced_motion" });
  return () => {
    clearInterval(timer);
    listening.abort();
  };
}

export default { render };
