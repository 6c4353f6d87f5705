// Installs the service worker, and tells it in which language to show the pages that it keeps.
import { lineIsFree } from "../site/extras.js";
import { isOffline } from "../site/forms.js";

export const register = () => navigator.serviceWorker.register("/service-worker.js");

async function install() {
  // Chromium logs a failed download of the script as an error, which no catch prevents.
  if (isOffline) return;
  await register();
  if (!document.body.hasAttribute("data-offline-copy")) (await navigator.serviceWorker.ready).active.postMessage(document.documentElement.lang);
}

lineIsFree.then(() => {
  // An install that the line cut short is begun again.
  addEventListener("online", () => navigator.serviceWorker?.controller || install().catch(() => {}));
  install().catch(() => {});
});
