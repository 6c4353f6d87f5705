// The arrows move the slider, so that taps made while a move is still loading all count.

document.addEventListener("click", ({ target }) => {
  const arrow = target.closest("[data-step]");
  if (!arrow) return;
  const slider = arrow.form.elements.move;
  slider.stepUp(Number(arrow.dataset.step));
  slider.dispatchEvent(new Event("change", { bubbles: true }));
});
