// Tells the site at once when this page stops looking, and the player when the site is away.

const form = document.getElementById("cancel");

addEventListener("pagehide", () => navigator.sendBeacon(form.dataset.awayUrl, new FormData(form)));

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("offline").hidden = detail.xhr.status > 0 && detail.xhr.status < 500;
});
