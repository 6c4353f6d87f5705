{% load static %}// Shows pushes, and the offline page. It keeps nothing else, so no page is ever out of date.
const OFFLINE = "{% url 'offline' %}";
const STYLES = "{% static 'css/notices/offline.css' %}";
const LOGO = "{% static 'icons/logo.svg' %}";

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(STYLES).then((cache) => cache.addAll([OFFLINE, STYLES, LOGO])).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const dropOld = caches.keys().then((names) => Promise.all(names.filter((name) => name !== STYLES).map((name) => caches.delete(name))));
  event.waitUntil(dropOld.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if ([STYLES, LOGO].some((path) => request.url.endsWith(path))) event.respondWith(caches.match(request.url).then((kept) => kept ?? fetch(request)));
  else if (request.mode === "navigate" && request.method === "GET") event.respondWith(fetch(request).catch(() => caches.match(OFFLINE)));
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
