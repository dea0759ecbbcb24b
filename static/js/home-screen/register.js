// Installs the worker that shows the offline page, in this page's language.

// There is none outside a secure context, and a browser may refuse one. The site works the same.
navigator.serviceWorker?.register(`/service-worker.${document.documentElement.lang}.js`).catch(() => {});
