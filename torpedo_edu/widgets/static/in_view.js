// In a plain notebook Shift+Enter moves on to the next cell, and JupyterLab scrolls after it: the
// task's words and the student's code would be out of sight just when the card speaks of them.
const MARGIN = 6; // pixels
const SAME_PLACE = 8; // pixels
const DOUBLE_CLICK = 400; // milliseconds

const isActive = (cell) => cell?.classList.contains("jp-mod-active");

// The marks outlast the card, so that nothing jumps while the cell runs again. See course.css.
function markCells(cell, model) {
  const above = cell.previousElementSibling;
  const title = above?.querySelector(".jp-RenderedMarkdown > h2")?.textContent;
  const prompt = model.get("task") && title?.startsWith(`${model.get("task")} `) ? above : null;
  if (prompt) prompt.dataset.courseRepeated = model.get("repeated").join(" ");
  const taskLineIsFirst = cell.querySelector(".cm-line")?.textContent.startsWith("%");
  cell.toggleAttribute("data-course-numbered", model.get("numbered") && Boolean(taskLineIsFirst));
  return prompt;
}

// If not everything fits, the words go first, and then the code.
function reveal(first, card) {
  const page = card.closest(".jp-WindowedPanel-outer");
  if (!page) return;
  const { top, bottom } = card.getBoundingClientRect();
  const wanted = Math.max(first.getBoundingClientRect().top, bottom + MARGIN - page.clientHeight);
  page.scrollTop += Math.min(wanted, top) - page.getBoundingClientRect().top;
}

function follow(cell, card, model, signal) {
  const first = markCells(cell, model) ?? cell;
  const sizes = new ResizeObserver(() => {
    if (document.body.classList.contains("kit-view")) return;
    if (!card.offsetParent || !(isActive(cell) || isActive(cell.nextElementSibling))) return;
    reveal(first, card);
    // Outside the box, the letters of a name are commands: A and B add cells, X cuts one.
    card.querySelector(".course-naming:not(.kit-hidden) input")?.focus({ preventScroll: true });
  });
  sizes.observe(card);
  const stop = () => sizes.disconnect();
  for (const name of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(name, stop, { capture: true, passive: true, signal });
  }
  signal.addEventListener("abort", stop);
}

// A busy kernel cannot tell a double click from two clicks, and the second would unmark the cell.
function dropSecondClicks(card, signal) {
  let last = null;
  const press = (event) => {
    if (!event.target.closest(".course-board")) return;
    const near = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SAME_PLACE;
    if (near && event.timeStamp - last.timeStamp < DOUBLE_CLICK) event.stopPropagation();
    else last = event;
  };
  card.addEventListener("pointerdown", press, { capture: true, signal });
}

// The pupil view listens for these on the notebook.
function report(card, model) {
  const tell = (name, detail) => card.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  const lines = () => tell("kit-lines", { line: model.get("line"), fault: model.get("fault") });
  const mark = () => model.get("mark") && tell("kit-mark", model.get("mark"));
  const offer = () => model.get("offer") && tell("kit-offer", model.get("offer"));
  model.on("change:offer", offer);
  model.on("change:line", lines);
  model.on("change:fault", lines);
  model.on("change:mark", mark);
  model.on("msg:custom", ({ answer }) => tell("kit-answer", answer));
  lines();
  mark();
  offer();
}

function render({ model, el }) {
  const listening = new AbortController();
  const timer = setInterval(() => {
    if (!el.isConnected) return;
    clearInterval(timer);
    const cell = el.closest(".jp-CodeCell");
    const card = el.closest(".kit-screen");
    dropSecondClicks(card, listening.signal);
    report(card, model);
    if (cell) follow(cell, card, model, listening.signal);
  }, 20);
  return () => {
    clearInterval(timer);
    listening.abort();
  };
}

export default { render };
