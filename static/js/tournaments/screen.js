// Fits each pane of the big screen. Its text is as large as will fit, and what is too long to read shows a page at a time.
// A page is the list of elements that it hides.

const PAGE_MS = 10_000;
const POINTER_MS = 3_000;
// Sizes of text, in pixels of a screen of 1920 × 1080.
const LARGEST = 40;
const PAGED = 24;
const SMALLEST = 18;

const screen = document.querySelector(".big-screen");
const hold = document.getElementById("hold");
let books = new Map();
let turns = 0;
let pointerTimer;

const setSize = (pane, size) => pane.style.setProperty("--fit", size);
const isWithin = (pane) => pane.scrollHeight <= pane.clientHeight && pane.scrollWidth <= pane.clientWidth;

function show(pane, page) {
  const hidden = new Set(page);
  for (const element of pane.querySelectorAll(".off-page")) if (!hidden.has(element)) element.classList.remove("off-page");
  for (const element of hidden) element.classList.add("off-page");
}

function fits(pane, pages, size) {
  setSize(pane, size);
  return pages.every((page) => {
    show(pane, page);
    return isWithin(pane);
  });
}

// Sets the largest size at which every page fits, and says whether there is one.
function enlarge(pane, pages) {
  if (!fits(pane, pages, SMALLEST)) return false;
  let [good, bad] = [SMALLEST, LARGEST + 1];
  while (bad - good > 1) {
    const size = Math.floor((good + bad) / 2);
    if (fits(pane, pages, size)) good = size;
    else bad = size;
  }
  setSize(pane, good);
  return true;
}

function listPages(pane) {
  if (enlarge(pane, [[]])) return [[]];
  let size = PAGED;
  do setSize(pane, size);
  while (pane.scrollWidth > pane.clientWidth && --size > SMALLEST / 2);
  const rows = [...pane.querySelectorAll(pane.dataset.pane)];
  const boxes = rows.map((row) => row.getBoundingClientRect());
  if (!rows.length) return [[]];
  const room = pane.getBoundingClientRect().bottom - parseFloat(getComputedStyle(pane).paddingBottom) - 2 - boxes[0].top;
  const starts = [0];
  boxes.forEach((box, index) => {
    const { top } = boxes[starts.at(-1)];
    if (box.top > top && box.bottom - top > room) starts.push(index);
  });
  return starts.map((start, page) => rows.filter((_, index) => index < start || index >= (starts[page + 1] ?? rows.length)));
}

// Each page has `height` places of the round in play or an earlier one, and the places that they lead to.
function branches(tree, height) {
  const columns = [...tree.querySelectorAll(".bracket > section")];
  const places = columns.map((column) => [...column.querySelectorAll(".pairing")]);
  const first = columns.findIndex((column, index) => places[index].length <= height || column.matches(".current"));
  return Array.from({ length: Math.ceil(places[first].length / height) }, (_, page) =>
    columns.flatMap((column, index) => {
      const share = height / 2 ** (index - first);
      return index < first || share < 1 ? [column] : places[index].filter((_, slot) => Math.floor(slot / share) !== page);
    }),
  );
}

function bracketPages(pane) {
  const trees = [...pane.children];
  const inPlay = trees.filter((tree) => tree.querySelector(".current"));
  for (let height = 32; ; height /= 2) {
    const pages = inPlay.flatMap((tree) => branches(tree, height).map((page) => [...page, ...trees.filter((other) => other !== tree)]));
    if (enlarge(pane, pages) || height === 1) return pages;
  }
}

function turn() {
  for (const [pane, pages] of books) {
    const index = turns % pages.length;
    show(pane, pages[index]);
    if (pages.length > 1) pane.dataset.page = `${index + 1} / ${pages.length}`;
    else delete pane.dataset.page;
  }
}

function fit() {
  if (matchMedia("print").matches) return;
  // On a phone it is an ordinary page, which scrolls.
  const isFixed = getComputedStyle(screen).position === "fixed";
  const pagesOf = (pane) => (!isFixed || !pane.clientHeight ? [[]] : pane.dataset.pane ? listPages(pane) : bracketPages(pane));
  books = new Map([...screen.querySelectorAll("[data-pane]")].map((pane) => [pane, pagesOf(pane)]));
  turn();
}

setInterval(() => {
  if (hold.getAttribute("aria-pressed") === "true") return;
  turns += 1;
  turn();
}, PAGE_MS);

hold.addEventListener("click", () => hold.setAttribute("aria-pressed", hold.getAttribute("aria-pressed") !== "true"));
for (const type of ["pointermove", "pointerdown"]) {
  addEventListener(type, () => {
    document.body.classList.add("pointed");
    clearTimeout(pointerTimer);
    pointerTimer = setTimeout(() => document.body.classList.remove("pointed"), POINTER_MS);
  });
}

new MutationObserver(fit).observe(screen, { childList: true, subtree: true });
new ResizeObserver(fit).observe(screen);
document.fonts.addEventListener("loadingdone", fit);
addEventListener("afterprint", fit);
fit();
