// A waiting table leaves a slow line to the cards. The font, the manifest and the service worker come after the deal.

const AFTER_THE_DEAL_MS = 1_500;
const LONGEST_WAIT_MS = 10_000;
const isWaiting = () => document.querySelector('#table[data-status="waiting"]');
const showFont = () => document.body.removeAttribute("data-font-waits");

export const lineIsFree = new Promise((resolve) => {
  if (!isWaiting()) return addEventListener("load", resolve);
  setTimeout(resolve, LONGEST_WAIT_MS);
  const frames = new MutationObserver(() => {
    if (isWaiting()) return;
    frames.disconnect();
    setTimeout(resolve, AFTER_THE_DEAL_MS);
  });
  frames.observe(document.body, { childList: true, subtree: true });
});

// The worker has the font already.
if (navigator.serviceWorker?.controller) showFont();
lineIsFree.then(() => {
  showFont();
  document.getElementById("manifest").rel ||= "manifest";
});
