// Listens in front of the canvas beside it. Left alone, ipycanvas swallows every key and the
// wheel, reports no taps as clicks, and sends the kernel a message for each pixel of movement.
const SILENCED = ["mousemove", "mousedown", "mouseup", "mouseout", "wheel",
  "touchstart", "touchmove", "touchend", "touchcancel"];
const MOVE_EVERY = 40; // milliseconds
const FOCUS_AFTER = 100;

function attach(model, box, canvas) {
  const tell = (event, ...details) => model.send({ event, details });
  const listen = (name, listener) => box.addEventListener(name, listener, { capture: true });
  const place = (event) => {
    const frame = canvas.getBoundingClientRect();
    return [(event.clientX - frame.left) / frame.width, (event.clientY - frame.top) / frame.height];
  };
  let waiting = null;
  let timer = null;
  const sendMove = () => {
    timer = waiting && setTimeout(sendMove, MOVE_EVERY);
    if (waiting) tell("move", ...waiting);
    waiting = null;
  };

  for (const name of SILENCED) {
    box.addEventListener(name, (event) => event.stopPropagation(), { capture: true, passive: true });
  }
  listen("pointerdown", (event) => {
    if (event.button || !model.get("interactive")) return;
    // A finger is otherwise tied to the canvas that it first touched, and could drag to no other.
    if (canvas.hasPointerCapture(event.pointerId)) canvas.releasePointerCapture(event.pointerId);
    waiting = null;
    tell("press", ...place(event));
  });
  listen("pointerup", (event) => {
    waiting = null;
    if (!event.button && model.get("tracking")) tell("release", ...place(event));
  });
  listen("pointermove", (event) => {
    if (!model.get("tracking")) return;
    waiting = place(event);
    if (!timer) sendMove();
  });
  canvas.addEventListener("pointerleave", () => {
    waiting = null;
    if (model.get("tracking")) tell("leave");
  });
  const onKey = (event) => {
    event.stopPropagation();
    const ours = !(event.ctrlKey || event.metaKey || event.altKey || /^(Tab|Shift|Page|F\d)/.test(event.key));
    if (!ours || !model.get("interactive")) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) tell("key", event.key);
  };
  listen("keydown", onKey);

  // JupyterLab restyles its page when the focus moves, which would hold up the click's picture.
  // So the focus follows a little later, or with the first key.
  listen("mousedown", (event) => {
    const before = document.activeElement;
    if (before === canvas || !model.get("interactive")) return;
    event.preventDefault();
    const focus = (key) => {
      if (document.activeElement !== before) return;
      canvas.focus({ preventScroll: true, focusVisible: false });
      if (key) onKey(key);
    };
    addEventListener("keydown", focus, { capture: true, once: true });
    setTimeout(() => {
      removeEventListener("keydown", focus, true);
      focus();
    }, FOCUS_AFTER);
  });

  const describe = () => {
    const interactive = model.get("interactive");
    canvas.setAttribute("role", interactive ? "application" : "img");
    canvas.setAttribute("aria-label", model.get("description"));
    canvas.tabIndex = interactive ? 0 : -1;
    canvas.classList.toggle("kit-interactive", interactive);
    canvas.style.touchAction = model.get("tracking") ? "none" : "manipulation";
    canvas.style.setProperty("--kit-ratio", model.get("ratio"));
  };
  for (const name of ["interactive", "tracking", "description", "ratio"]) model.on(`change:${name}`, describe);
  describe();

  // A canvas that covers more of the screen's pixels than it has is drawn again, with more.
  const sharpen = () => {
    const pixels = canvas.clientWidth * devicePixelRatio;
    if (pixels > canvas.width) tell("stretched", pixels);
  };
  new ResizeObserver(sharpen).observe(canvas);
  new MutationObserver(sharpen).observe(canvas, { attributeFilter: ["width"] });
}

// All canvases of a notebook share one queue of commands, which stops for good at its first error.
// A slow page can reach a command just after its canvas was closed.
async function mendQueue(model) {
  const queue = await model.widget_manager.get_model(model.get("queue"));
  const run = Object.getPrototypeOf(queue).onCommand;
  queue.onCommand = (...command) => run.apply(queue, command).catch(console.debug);
  // Each batch names its canvas. If that was the current one, it would be copied to the page twice.
  const turnTo = Object.getPrototypeOf(queue).switchCanvas;
  queue.switchCanvas = async (canvas) => {
    await turnTo.call(queue, canvas);
    queue.canvasesToUpdate = queue.canvasesToUpdate.filter((each) => each !== queue.currentCanvas);
  };
}

function render({ model, el }) {
  mendQueue(model).catch(console.debug);
  // The canvas's view is made in its own time.
  const timer = setInterval(() => {
    const canvas = el.parentElement?.querySelector("canvas");
    if (!canvas) return;
    clearInterval(timer);
    attach(model, el.parentElement, canvas);
  }, 10);
  return () => clearInterval(timer);
}

export default { render };
