{% load static %}// Shows pushes, and keeps the static files and the pages that open with no signal.
// An upgrade changes STATICS, and so this file: the browser then installs it again, and the old copies are dropped.
const STATICS = "{{ statics }}";
const PAGES = {{ pages|safe }};
const OFFLINE = "{% url 'offline' %}";
// The page that installs this has fetched them already. Other files are kept when they are next used.
const ON_EVERY_PAGE = {{ files|safe }};

const kept = (address) => caches.match(address, { cacheName: STATICS, ignoreVary: true }).catch(() => undefined);

/** The only way in which a page is kept. It is asked for with no cookies, so it is nobody's own. */
async function keepPage(cache, path) {
  const response = await fetch(path, { credentials: "omit", cache: "no-store", redirect: "error" });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  const html = await response.clone().text();
  await cache.addAll([...new Set(html.match(new RegExp(`${STATICS}[^"#]+`, "g")))]);
  await cache.put(path, response);
}

async function install() {
  const cache = await caches.open(STATICS);
  await Promise.all([cache.addAll(ON_EVERY_PAGE), ...PAGES.map((path) => keepPage(cache, path))]);
  await self.skipWaiting();
}

async function dropOld() {
  for (const name of await caches.keys()) if (name !== STATICS) await caches.delete(name);
  await self.clients.claim();
}

async function fetchAndKeep(event) {
  const response = await fetch(event.request);
  if (response.status === 200) {
    const copy = response.clone();
    // A full disk only means that it is fetched again.
    event.waitUntil(caches.open(STATICS).then((cache) => cache.put(new URL(event.request.url).pathname, copy)).catch(() => {}));
  }
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOld()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (pathname.startsWith(STATICS)) {
    event.respondWith(kept(pathname).then((copy) => copy ?? fetchAndKeep(event)));
  } else if (request.mode === "navigate") {
    // The server first, so that no page is out of date while there is a line.
    event.respondWith(fetch(request).catch(() => kept(PAGES.includes(pathname) ? pathname : OFFLINE)));
  }
});

self.addEventListener("push", (event) => {
  const { title, text, link } = event.data.json();
  const icon = "{% static 'icons/icon-192.png' %}";
  // A new message takes the place of the last one with its link. Safari ignores `tag`, so that one is also closed.
  const closeOld = self.registration.getNotifications().then((all) => all.filter((old) => old.data === link).forEach((old) => old.close()));
  const show = () => self.registration.showNotification(title, { body: text, icon, tag: link, renotify: true, data: link });
  event.waitUntil(closeOld.then(show, show));
});

self.addEventListener("notificationclick", (event) => {
  const link = event.notification.data;
  event.notification.close();
  event.waitUntil(
    self.clients.matchAll({ type: "window" }).then((pages) => {
      const open = pages.find((page) => new URL(page.url).pathname === link);
      return open ? open.focus() : self.clients.openWindow(link);
    }),
  );
});
