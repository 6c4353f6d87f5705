{% load static %}// Shows pushes, and keeps the static files and the pages that open with no signal.
// An upgrade changes STATICS, and so this file: the browser then installs it again, and the old copies are dropped.
const STATICS = "{{ statics }}";
const PAGES = {{ pages|safe }};
const LANGUAGES = {{ languages|safe }};
const OFFLINE = "{% url 'offline' %}";
// Holds the language of the page that was opened last.
const LANGUAGE = "{% url 'service_worker' %}";
// With one bar of signal a request neither fails nor ends.
const PATIENCE_MS = 4000;
// The page that installs this has fetched them already. Other files are kept when they are next used.
const ON_EVERY_PAGE = {{ files|safe }};

const kept = (address) => caches.match(address, { cacheName: STATICS, ignoreVary: true }).catch(() => undefined);

/** The only way in which a page is kept. It is asked for with no cookies, so it is nobody's own. */
async function keepPage(cache, path, language) {
  const response = await fetch(path, { credentials: "omit", cache: "no-store", redirect: "error", headers: { "Accept-Language": language } });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  const html = await response.text();
  for (const file of new Set(html.match(new RegExp(`${STATICS}[^"#]+`, "g")))) if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file);
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  await cache.put(`${path}?${language}`, new Response(html.replace("<body", "<body data-offline-copy"), { headers }));
}

async function keptPage(path) {
  const language = (await (await kept(LANGUAGE))?.text()) ?? navigator.language.slice(0, 2);
  return kept(`${path}?${LANGUAGES.includes(language) ? language : LANGUAGES[0]}`);
}

async function install() {
  const cache = await caches.open(STATICS);
  await cache.addAll(ON_EVERY_PAGE);
  // In turn, since they share most of their files.
  for (const path of PAGES) for (const language of LANGUAGES) await keepPage(cache, path, language);
  await self.skipWaiting();
}

const keepLanguage = async (response) => (await caches.open(STATICS)).put(LANGUAGE, response);

async function dropOld() {
  const language = await caches.match(LANGUAGE);
  if (language) await keepLanguage(language);
  for (const name of await caches.keys()) if (name !== STATICS) await caches.delete(name);
  await self.clients.claim();
}

/** The server first, so that no page is out of date while there is a line. */
async function openPage(request, path) {
  const live = fetch(request);
  if (!PAGES.includes(path)) return live.catch(() => keptPage(OFFLINE));
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([live, tooLate]).catch(() => {});
  return response && response.status < 500 ? response : ((await keptPage(path)) ?? live);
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
self.addEventListener("message", (event) => LANGUAGES.includes(event.data) && event.waitUntil(keepLanguage(new Response(event.data))));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (pathname.startsWith(STATICS)) {
    event.respondWith(kept(pathname).then((copy) => copy ?? fetchAndKeep(event)));
  } else if (request.mode === "navigate") {
    event.respondWith(openPage(request, pathname));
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
