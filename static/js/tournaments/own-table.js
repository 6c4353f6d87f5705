// Takes an entrant to a table that opened while their page had no socket, and so was not told of it.
// Whoever opens the page when their table is already there has come to look, and stays.

const ownTable = () => document.getElementById("own-table")?.href;
let known = ownTable();

document.addEventListener("htmx:afterSettle", () => {
  const [before, now] = [known, ownTable()];
  known = now;
  if (now && now !== before) location.assign(now);
});
