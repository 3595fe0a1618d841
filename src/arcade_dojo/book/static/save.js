// The one way in which a notebook changes exercise.py.

function render({ model, el }) {
  el.innerHTML = `<div class="dojo-save">
    <button type="button">Save into exercise.py</button><span role="status"></span></div>`;
  const show = () => (el.querySelector("span").textContent = model.get("status"));
  el.querySelector("button").addEventListener("click", () => model.send({ kind: "save" }));
  model.on("change:status", show);
  show();
}

export default { render };
