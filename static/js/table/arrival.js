// Tells a game that waits for its players whether this one is looking. A hidden tab is not.

import { pollSoon } from "./connection.js";
import { byId, facts, onShown, stage } from "./view.js";

let isRematchDue = false;

function stepAway() {
  if (!facts.awaited || !facts.isSeated) return;
  const headers = JSON.parse(stage.getAttribute("hx-headers"));
  fetch("away/", { method: "POST", headers, keepalive: true }).catch(() => {});
}

function comeIfLooking() {
  if (document.hidden) return;
  if (isRematchDue) location.assign(byId("rematch").href);
  else if (facts.isAwaited) pollSoon();
  isRematchDue = false;
}

// Closing or leaving a page hides it first.
document.addEventListener("visibilitychange", () => (document.hidden ? stepAway() : comeIfLooking()));

onShown((next, previous) => {
  // Everyone has asked for the rematch, and this page's player was not the last.
  isRematchDue = Boolean(previous && next.isSeated && byId("rematch"));
  if (!previous && document.hidden) stepAway();
  comeIfLooking();
});
