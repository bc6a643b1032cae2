const slides = [...document.querySelectorAll("section")];
let at = 0;

function show(number) {
  at = Math.max(0, Math.min(slides.length - 1, number));
  slides.forEach((slide, index) => slide.classList.toggle("shown", index === at));
  document.querySelector("output").textContent = `${at + 1} / ${slides.length}`;
  fit(slides[at]);
  reveal(0);
  // A sandboxed viewer refuses this, and then a reload just starts from the first slide.
  try { history.replaceState(null, "", `#${at + 1}`); } catch {}
}

// Type shrinks until the slide fits with all of its answers open.
function fit(slide) {
  const words = slide.querySelector(".words");
  reveal(Infinity);
  for (let size = 1; words && size > 0.4; size -= 0.05) {
    slide.style.setProperty("--fit", size);
    const spills = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
    if (![words, ...words.querySelectorAll("pre")].some(spills)) break;
  }
}

function reveal(count) {
  for (const part of slides[at].querySelectorAll("[data-answer]")) {
    const open = Number(part.dataset.answer) <= count;
    if (part.matches("details")) part.open = open;
    else part.classList.toggle("waiting", !open);
  }
}

const revealed = () => slides[at].querySelectorAll("details[open]").length;

function on() {
  if (slides[at].querySelector("details:not([open])")) reveal(revealed() + 1);
  else if (at < slides.length - 1) show(at + 1);
}

function back() {
  if (revealed()) reveal(revealed() - 1);
  else show(at - 1);
}

function full() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
}

const keys = {
  ArrowRight: on, ArrowDown: on, PageDown: on, " ": on, Enter: on,
  ArrowLeft: back, ArrowUp: back, PageUp: back, Backspace: back,
  Home: () => show(0), End: () => show(slides.length), f: full,
};

addEventListener("keydown", (event) => {
  const pressesButton = event.target.closest("button") && [" ", "Enter"].includes(event.key);
  if (!keys[event.key] || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});

addEventListener("click", (event) => {
  event.preventDefault();
  const button = event.target.closest("button");
  if (button && event.detail) button.blur();
  // The second half of a double click would give an answer away.
  if (button) ({ back, on, full })[button.id]();
  else if (event.detail < 2) on();
});

let touched = 0;
addEventListener("touchstart", (event) => { touched = event.changedTouches[0].clientX; });
addEventListener("touchend", (event) => {
  const moved = event.changedTouches[0].clientX - touched;
  if (Math.abs(moved) > 60) (moved < 0 ? on : back)();
});

addEventListener("resize", () => {
  const count = revealed();
  fit(slides[at]);
  reveal(count);
});

const showAddressed = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
addEventListener("hashchange", showAddressed);
document.body.classList.add("live");
showAddressed();
