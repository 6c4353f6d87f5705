// The places that one tap leads to: the moments, and the next basra and the next mistake.

const strip = () => document.querySelector("#moments .strip");
const buttons = [...document.querySelectorAll("[data-next]")];

export const plyOf = (query) => Number(new URLSearchParams(query).get("ply"));

/** After the last one comes the first again. */
function nextStop(button, ply) {
  const stops = strip().dataset[button.dataset.next].split(" ").filter(Boolean).map(Number);
  return stops.find((stop) => stop > ply) ?? stops[0];
}

export function stopsFrom(ply) {
  const links = [...document.querySelectorAll("[data-moment], .moments a")];
  const next = buttons.map((button) => nextStop(button, ply));
  // Two ahead, for a second tap that comes before an answer could.
  const later = buttons.map((button, index) => nextStop(button, next[index]));
  return [...next, ...links.map((link) => plyOf(link.search)), ...later].filter(Boolean);
}

export function aimJumps(ply) {
  for (const button of buttons) {
    const stop = nextStop(button, ply);
    button.hidden = !stop;
    button.href = `?ply=${stop ?? ply}`;
  }
  for (const link of document.querySelectorAll(".story a[href^='?ply=']")) {
    if (plyOf(link.search) === ply) link.setAttribute("aria-current", "step");
    else link.removeAttribute("aria-current");
  }
}
