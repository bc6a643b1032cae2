// Enter sends the text itself: ipywidgets' own box may report Enter before the last letters.
function render({ model, el }) {
  el.innerHTML = `<input type="text" autocomplete="off" spellcheck="false" maxlength="1000"
    class="space-answer kit-focus"><button class="kit-button kit-primary space-ok"></button>`;
  const [input, button] = ["input", "button"].map((name) => el.querySelector(name));
  const label = () => {
    input.placeholder = model.get("example");
    input.setAttribute("aria-label", model.get("label"));
    button.textContent = model.get("button");
  };
  const write = () => (input.value = model.get("written").text ?? "");
  input.addEventListener("input", () => model.send({ event: "typed", text: input.value }));
  const enter = () => model.send({ event: "entered", text: input.value, round: model.get("written").round });
  button.addEventListener("click", enter);
  // A key that is held down must not answer the next question too.
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && enter());
  for (const name of ["example", "label", "button"]) model.on(`change:${name}`, label);
  model.on("change:written", write);
  label();
  write();
}

export default { render };
