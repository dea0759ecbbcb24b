// Tells the site at once when this page stops looking, and the player when the site is away.

import { heedRequest, restMs } from "./patience.js";

const form = document.getElementById("cancel");

const stepAway = () => navigator.sendBeacon(form.dataset.awayUrl, new FormData(form));

// Someone who is looking at something else is called to the table, not taken there.
addEventListener("pagehide", stepAway);
document.addEventListener("visibilitychange", () => document.hidden && stepAway());
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden || restMs()) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  heedRequest(detail.xhr);
  document.getElementById("offline").hidden = detail.xhr.status > 0 && detail.xhr.status < 500;
});
