// Fits the review to the screen, and keeps what was asked for in sight.

// The narrowest table, in ems, that has room for seats on four sides.
const NARROWEST_TABLE = 17.5;

const review = document.getElementById("review");
const reveal = (id) => document.getElementById(id).scrollIntoView({ block: "nearest" });

// A media query would miss Android's setting for the size of text, so this measures.
function fit() {
  review.classList.remove("cramped");
  const em = parseFloat(getComputedStyle(review).fontSize);
  review.classList.toggle("cramped", document.getElementById("position").offsetWidth < NARROWEST_TABLE * em);
}

// The table wins where the screen has no room for all three.
export function revealPosition() {
  for (const id of review.classList.contains("cramped") ? ["commentary"] : ["commentary", "player", "room"]) reveal(id);
}

/** The story grows when the findings come, and Safari would let that push the table from under its reader's thumb. */
export async function keepingInPlace(request) {
  const top = () => document.getElementById("room").getBoundingClientRect().top;
  let before = null;
  const measure = () => (before = top());
  review.addEventListener("htmx:beforeSwap", measure);
  await request;
  review.removeEventListener("htmx:beforeSwap", measure);
  if (before !== null && scrollY && before < innerHeight / 2) scrollBy(0, top() - before);
}

// The answer to a tried move is under the table, which on a phone is off the screen.
export function revealCommentary() {
  if (document.getElementById("review-answer")) {
    reveal("commentary");
    reveal("review-answer");
  } else {
    document.getElementById("commentary").scrollTop = 0;
  }
}

// The site's header changes size with both the zoom and the text, and nothing that `fit` does changes it.
new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.querySelector(".masthead"));
fit();
