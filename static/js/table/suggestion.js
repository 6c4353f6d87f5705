// Dismisses the suggestion that follows a first match.

export function start() {
  document.getElementById("not-now")?.addEventListener("click", () => document.getElementById("suggestion").remove());
}
