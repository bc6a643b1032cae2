// The box to type in stays while the text above it changes, so a tablet's keyboard stays up.
function render({ model, el }) {
  el.innerHTML = `<div tabindex="0" role="group"><div class="course-said"></div><form><span></span>
    <input type="text" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"
    maxlength="200" enterkeyhint="send"><button>↵</button></form></div><div class="course-heard" role="status"></div>
    <button type="button" class="course-widen" aria-pressed="false"><i class="fa fa-expand" aria-hidden="true"></i></button>`;
  const find = (selector) => el.querySelector(selector);
  const [paper, said, form, input] = ["[role=group]", ".course-said", "form", "input"].map(find);
  const early = [];
  let answered = false;

  // Outside the box, typed letters are JupyterLab's commands. Running all cells takes no focus.
  function isWatched() {
    const cell = el.closest(".jp-CodeCell");
    if (document.body.classList.contains("kit-view")) return Boolean(el.offsetParent) || cell?.matches(".kit-shown");
    return [cell, cell?.nextElementSibling].some((each) => each?.matches(".jp-mod-active"));
  }

  function send(text) {
    answered = true;
    model.send({ text, round: model.get("shown").round });
  }

  function draw() {
    const { html = "", prompt = null, name, answer, send: label, widen: alone } = model.get("shown");
    const [before, typing, goesOn] = [said.textContent, form.contains(document.activeElement), answered];
    answered = false;
    said.innerHTML = html;
    form.hidden = prompt === null;
    form.firstChild.textContent = prompt ?? "";
    paper.ariaLabel = name;
    input.ariaLabel = prompt?.trim() || answer;
    find("form button").ariaLabel = label;
    find(".course-widen").ariaLabel = find(".course-widen").title = alone;
    const now = said.textContent;
    find(".course-heard").textContent = (now.startsWith(before) ? now.slice(before.length) : now).slice(-600);
    if (!goesOn || form.hidden) early.length = 0;
    if (!goesOn) input.value = "";
    if (early.length) send(early.shift());
    requestAnimationFrame(() => {
      paper.scrollTop = paper.scrollHeight;
      if (!form.hidden && isWatched()) input.focus({ preventScroll: true });
      else if (typing) paper.focus({ preventScroll: true });
    });
  }

  // A quick typist's next answer waits for its question. The second Enter of a double one is dropped.
  function enter(event) {
    event.preventDefault();
    if (event.repeat) return;
    if (!answered) send(input.value);
    else if (input.value) early.push(input.value);
    input.value = "";
  }

  // Whoever plays a classmate's game must not see its code.
  function widen(on) {
    el.classList.toggle("course-alone", on);
    find(".course-widen").ariaPressed = String(on);
    find(".course-widen i").className = `fa fa-${on ? "compress" : "expand"}`;
    if (!form.hidden) input.focus({ preventScroll: true });
  }

  find(".course-widen").addEventListener("click", () => widen(!el.matches(".course-alone")));
  el.addEventListener("keydown", (event) => event.key === "Escape" && widen(false));
  form.addEventListener("submit", enter);
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && enter(event));
  paper.addEventListener("click", () => form.hidden || String(getSelection()) || input.focus());
  const sizes = new ResizeObserver(() => (paper.scrollTop = paper.scrollHeight));
  sizes.observe(paper);
  model.on("change:shown", draw);
  draw();
  return () => sizes.disconnect();
}

export default { render };
