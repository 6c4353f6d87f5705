// The places that one tap leads to: the moments, and the next basra and the next mistake.

const strip = () => document.querySelector("#moments .strip");
const buttons = [...document.querySelectorAll("[data-next]")];

export const plyOf = (query) => Number(new URLSearchParams(query).get("ply"));

// More than one, for taps that come faster than answers.
const STOPS_AHEAD = 5;

/** After the last one comes the first again. */
function nextStops(button, ply) {
  const stops = strip().dataset[button.dataset.next].split(" ").filter(Boolean).map(Number);
  return [...stops.filter((stop) => stop > ply), ...stops].slice(0, STOPS_AHEAD);
}

export function stopsFrom(ply) {
  const links = [...document.querySelectorAll("[data-moment], .moments a")];
  return [...links.map((link) => plyOf(link.search)), ...buttons.flatMap((button) => nextStops(button, ply))];
}

/** Where a second jump leads. It can come before the answer to anything that the first one asked for. */
export function stopsBeyond(ply) {
  return stopsFrom(ply).flatMap((stop) => buttons.flatMap((button) => nextStops(button, stop).slice(0, 2)));
}

export function aimJumps(ply) {
  for (const button of buttons) {
    const [stop] = nextStops(button, ply);
    button.hidden = !stop;
    button.href = `?ply=${stop ?? ply}`;
  }
  for (const link of document.querySelectorAll(".story a[href^='?ply=']")) {
    if (plyOf(link.search) === ply) link.setAttribute("aria-current", "step");
    else link.removeAttribute("aria-current");
  }
}
