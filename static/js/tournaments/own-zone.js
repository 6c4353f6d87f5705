// Lets a start time be typed in the viewer's own time zone, by sending the offset that the zone has at that time.

const MINUTE = 60_000;

for (const field of document.querySelectorAll("[data-own-zone]")) {
  const input = field.querySelector('[type="datetime-local"]');
  if (input.dataset.moment && input.value === input.defaultValue) {
    const stored = new Date(input.dataset.moment);
    input.value = input.defaultValue = new Date(stored - stored.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);
  }
  for (const note of field.querySelectorAll("[data-says]")) note.hidden = note.dataset.says !== "own";
  input.form.addEventListener("submit", () => {
    // An hour that comes twice, when the clocks go back, stays the one that it was.
    const isUnchanged = input.dataset.moment && input.value === input.defaultValue;
    const minutes = (new Date(`${input.value}Z`) - new Date(isUnchanged ? input.dataset.moment : input.value)) / MINUTE;
    input.form.elements.utc_offset.value = Number.isFinite(minutes) ? Math.round(minutes) : "";
  });
}
