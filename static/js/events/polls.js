// What is marked `data-polls` rests in a hidden tab, on a busy site and under a finger.

import { heedRequest, restMs } from "../patience.js";

const polls = ({ target }) => target.matches("[data-polls]");

document.addEventListener("htmx:beforeRequest", (event) => {
  if (polls(event) && (document.hidden || restMs() > 0 || mustWait(event.target))) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  if (polls(event)) heedRequest(event.detail.xhr);
});

function mustWait(part) {
  if (part.querySelector(":is(a, button):active")) return true;
  if (part.id !== "event-standings") return false;
  // Their links would lose the focus, and a reload of the page could cut off the start of a round.
  return part.querySelector(":focus-visible") || document.querySelector("[data-follows]");
}
