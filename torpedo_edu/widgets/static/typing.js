// A number box reports only changes, and typing the number that it already shows is none.
function render({ model, el }) {
  const listening = new AbortController();
  const tell = ({ target }) => el.parentElement?.contains(target) && model.send({ event: "typed" });
  document.addEventListener("input", tell, { signal: listening.signal });
  return () => listening.abort();
}

export default { render };
