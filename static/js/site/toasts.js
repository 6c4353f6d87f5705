// Short messages over the page. One marked data-stays waits for a tap; the others go by themselves.

const TOAST_MS = 5_000;
const notice = document.getElementById("notice");
let timer;

/** The translated messages that scripts show. */
export const words = document.getElementById("toasts").dataset;

export const toastOf = (text) => Object.assign(document.createElement("p"), { className: "toast", textContent: text });

export function toast(text, { stays = false } = {}) {
  notice.replaceChildren(toastOf(text));
  notice.firstChild.toggleAttribute("data-stays", stays);
}

new MutationObserver(() => {
  clearTimeout(timer);
  if (notice.querySelector(".toast:not([data-stays])")) timer = setTimeout(() => notice.replaceChildren(), TOAST_MS);
}).observe(notice, { childList: true });

notice.addEventListener("click", () => notice.replaceChildren());
