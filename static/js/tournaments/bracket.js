// Opens a bracket that is wider than the page at the round in play, and closes it up as it is scrolled.

const trees = () => [...document.querySelectorAll(".bracket")];
// The board is replaced as results come, and the reader stays where they were until the next round.
let scrolled = [];
let round;

function closeUp(tree) {
  const frame = tree.getBoundingClientRect();
  for (const column of tree.children) {
    const { left, right } = column.getBoundingClientRect();
    column.classList.toggle("passed", document.dir === "rtl" ? left > frame.right - 2 : right < frame.left + 2);
  }
}

function place() {
  const now = document.querySelector(".bracket > .current")?.dataset.round;
  if (now !== round) scrolled = [];
  round = now;
  const edge = document.dir === "rtl" ? "right" : "left";
  trees().forEach((tree, index) => {
    const current = tree.querySelector(".current") ?? tree.firstElementChild;
    tree.scrollLeft = scrolled[index] ?? tree.scrollLeft + current.getBoundingClientRect()[edge] - tree.getBoundingClientRect()[edge];
    closeUp(tree);
  });
}

function follow({ target }) {
  if (!target.matches?.(".bracket")) return;
  scrolled[trees().indexOf(target)] = target.scrollLeft;
  closeUp(target);
}

document.addEventListener("scroll", follow, { capture: true, passive: true });
addEventListener("resize", () => trees().forEach(closeUp));
new MutationObserver(place).observe(document.getElementById("tournament"), { childList: true });
place();
