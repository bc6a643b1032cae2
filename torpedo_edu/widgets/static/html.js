const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Delete", "Backspace"];
const DRAG_STARTS_AT = 8; // pixels; anything shorter is a click
const TAP_CLICKS_WITHIN = 100; // milliseconds after the finger lifts

function render({ model, el }) {
  const tell = (event, ...details) => model.send({ event, details });
  const find = (action) => el.querySelector(`[data-action="${CSS.escape(action)}"]:not(:disabled)`);
  let dragged = false;
  let tapped = false;
  let pressed = false;
  let stale = false;

  function draw() {
    stale = pressed;
    if (pressed) return;
    const focused = el.contains(document.activeElement) && document.activeElement.dataset.action;
    el.innerHTML = model.get("html");
    if (focused) {
      const next = el.querySelector("[data-focus]") ?? find(focused);
      (next ?? el.querySelector("[data-action]:not(:disabled)"))?.focus({ preventScroll: true });
    }
  }

  // A button that is replaced between the press and the release never gets its click.
  function holdStill(press) {
    if (press.button || !press.target.closest("[data-action]")) return;
    const listening = new AbortController();
    const release = () => {
      listening.abort();
      setTimeout(() => {
        pressed = false;
        if (stale) draw();
      }, press.pointerType === "touch" ? TAP_CLICKS_WITHIN : 0);
    };
    pressed = true;
    for (const name of ["pointerup", "pointercancel", "blur", "contextmenu"]) {
      addEventListener(name, release, { signal: listening.signal });
    }
  }

  function act(item) {
    tell("action", item.dataset.action);
    if (item.dataset.clicked) item.className = item.dataset.clicked;
  }

  function drag(start) {
    dragged = tapped = false;
    const item = start.target.closest("[data-drag]:not(:disabled)");
    if (!item || start.button) return;
    const listening = new AbortController();
    const listen = (name, listener) => addEventListener(name, listener, { signal: listening.signal });
    const under = (event) =>
      document
        .elementsFromPoint(event.clientX, event.clientY)
        .find((each) => el.contains(each) && !item.contains(each) && each.matches("[data-drop]"));
    const mark = (target) => {
      for (const each of el.querySelectorAll("[data-drop]")) each.classList.toggle("kit-over", each === target);
    };
    const stop = () => {
      listening.abort();
      mark(null);
      item.classList.remove("kit-dragging");
      item.style.translate = "";
    };
    listen("pointermove", (event) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      dragged ||= Math.hypot(x, y) > DRAG_STARTS_AT;
      if (!dragged) return;
      item.classList.add("kit-dragging");
      item.style.translate = `${x}px ${y}px`;
      mark(under(event));
    });
    listen("pointerup", (event) => {
      const target = dragged && under(event);
      stop();
      if (target) tell("drop", item.dataset.action, target.dataset.drop);
      // Chromium makes no click of a tap that comes soon after a swipe.
      tapped = !dragged && event.pointerType === "touch";
      if (tapped) act(item);
      setTimeout(() => (dragged = false));
    });
    listen("pointercancel", stop);
  }

  el.addEventListener("pointerdown", holdStill);
  el.addEventListener("pointerdown", drag);
  el.addEventListener("click", (event) => {
    const item = event.target.closest("[data-action]");
    if (item && !dragged && !(tapped && event.detail)) act(item);
  });
  el.addEventListener("keydown", (event) => {
    const action = event.target.dataset.action;
    if (action === undefined || !KEYS.includes(event.key)) return;
    event.preventDefault();
    tell("key", action, event.key);
  });
  if (model.get("role")) el.setAttribute("role", model.get("role"));
  model.on("change:html", draw);
  draw();
}

export default { render };
