// When a quick match closes before the deal, the search goes on. It takes this page's place, so Back does not repeat it.

export function shown() {
  const link = document.getElementById("onward");
  if (link) location.replace(link.href);
}
