// The standings poll, but not in a hidden tab, on a busy site or from under the keyboard's focus.

import { heedRequest, restMs } from "../patience.js";

const isStandings = ({ target }) => target.id === "event-standings";

document.addEventListener("htmx:beforeRequest", (event) => {
  const mustWait = document.hidden || restMs() > 0 || event.target.querySelector(":focus-visible");
  if (isStandings(event) && mustWait) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (isStandings(event)) heedRequest(event.detail.xhr);
});
