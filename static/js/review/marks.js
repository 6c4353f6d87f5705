// Marks the current position in the list of moves and on the chart, and announces it to screen readers.

// `hadFocus` is for a list that was replaced while the focus was in it.
export function markPosition(ply, hadFocus = false) {
  markMove(ply, hadFocus);
  const cursor = document.getElementById("chart-cursor");
  for (const end of ["x1", "x2"]) cursor?.setAttribute(end, ply);
  const name = document.getElementById("position-name").textContent;
  document.getElementById("review-slider").setAttribute("aria-valuetext", name);
}

function markMove(ply, hadFocus) {
  const list = document.getElementById("moves");
  const links = [...list.querySelectorAll("a[data-to]")];
  const nearest = links.filter((link) => Number(link.dataset.to) <= ply).pop() ?? links[0];
  if (!nearest) return;
  // The list is one stop for Tab; the arrow keys move along it.
  for (const link of links) {
    const index = link === nearest ? 0 : -1;
    if (link.tabIndex !== index) link.tabIndex = index;
  }
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (Number(nearest.dataset.to) === ply) nearest.setAttribute("aria-current", "step");
  if (hadFocus || list.contains(document.activeElement)) nearest.focus({ preventScroll: true });

  const top = nearest.getBoundingClientRect().top - list.getBoundingClientRect().top;
  const row = nearest.offsetHeight;
  if (top < row || top > list.clientHeight - row) list.scrollTop += top - (list.clientHeight - row) / 2;
}

export function announce() {
  const lines = [...document.querySelectorAll("#commentary [data-spoken]")].map((line) => {
    const copy = line.cloneNode(true);
    for (const card of copy.querySelectorAll(".pip")) card.replaceWith(card.getAttribute("aria-label"));
    return copy.textContent;
  });
  document.getElementById("review-says").textContent = lines.join(" ");
}
