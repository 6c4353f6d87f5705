// Puts in the rows that a tournament's socket sends. A page that has missed some asks for the whole board instead,
// and so does one whose socket is down.

const POLL_MS = 20_000;
const poller = () => document.querySelector("[data-version]");

document.addEventListener("socket:frame", (event) => {
  if (!event.detail.startsWith("<div data-patch")) return;
  event.preventDefault();
  const patch = new DOMParser().parseFromString(event.detail, "text/html").body.firstChild;
  const shown = poller().dataset;
  if (shown.version === patch.dataset.to) return;
  if (shown.version !== patch.dataset.from) return htmx.trigger(document.body, "refresh");
  for (const { content } of patch.children) document.getElementById(content.firstChild.id).replaceWith(content);
  shown.version = patch.dataset.to;
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt === poller()) detail.path = `${location.pathname}?version=${detail.elt.dataset.version}`;
});

setInterval(() => document.querySelector("#page-socket[data-connected]") || htmx.trigger(document.body, "refresh"), POLL_MS);
