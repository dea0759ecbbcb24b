// Shows the offline page when a page can't be fetched. It stores nothing else, so never a game.
// It also shows push notifications, and opens what they are about.
// The script that imports this one defines OFFLINE: a cache's name, the page and the page's files.

addEventListener("install", (event) => {
  // Where the browser can, moves skip this worker, and so does the goodbye of a closing page.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" });
  event.waitUntil(store());
});

addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));

addEventListener("fetch", (event) => {
  const standIn = standInFor(event.request);
  if (standIn) event.respondWith(fetchOr(standIn, event.request));
});

addEventListener("push", (event) => {
  const { title, ...options } = event.data.json();
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(new URL(event.notification.data.url, location.origin)));
});

async function bringUp(url) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => new URL(page.url).pathname === url.pathname);
  await (open ? open.focus() : clients.openWindow(url.href));
}

async function fetchOr(standIn, request) {
  const response = await fetch(request).catch(() => Response.error());
  return isSiteAway(response) ? ((await stored(standIn)) ?? response) : response;
}

// A proxy answers for a site that is away. The site's own 503 has words, and is shown.
function isSiteAway({ type, status, headers }) {
  return type === "error" || [502, 504].includes(status) || (status === 503 && !headers.has("Content-Type"));
}

function standInFor({ method, mode, url }) {
  if (method !== "GET") return undefined;
  if (mode === "navigate") return OFFLINE.page;
  return OFFLINE.files.find((file) => url === location.origin + file);
}

async function store() {
  const cache = await caches.open(OFFLINE.cache);
  await cache.addAll([OFFLINE.page, ...OFFLINE.files]);
  await skipWaiting();
}

async function dropOlderCopies() {
  const older = (await caches.keys()).filter((name) => name.startsWith("offline-") && name !== OFFLINE.cache);
  await Promise.all(older.map((name) => caches.delete(name)));
}

function stored(path) {
  return caches.match(path, { cacheName: OFFLINE.cache, ignoreVary: true });
}
