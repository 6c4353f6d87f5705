// Refuses a record that is too large before it is sent. The server has the same limit.

const form = document.getElementById("upload");
const error = document.getElementById("upload-error");

form.addEventListener("submit", (event) => {
  const sizes = [new Blob([form.elements.text.value]).size, form.elements.file.files[0]?.size ?? 0];
  if (Math.max(...sizes) <= Number(form.dataset.largest)) return;
  event.preventDefault();
  error.textContent = form.dataset.tooLarge;
  error.hidden = false;
  error.scrollIntoView({ block: "nearest" });
});

// A chosen file does not outlast the page, so its text is offered as the draft, unless something was typed.
form.elements.file.addEventListener("change", async ({ target: { files } }) => {
  const text = files[0]?.size <= Number(form.dataset.largest) ? await files[0].text() : "";
  form.elements.text.dataset.draft = form.elements.text.value.trim() || text.includes("\0") ? "" : text;
});
