// Keeps the screen on during a game. Browsers allow it only over HTTPS or on localhost.

import { byId, stage } from "./pad.js";

// A phone that was left on the table may sleep after all.
const IDLE_MS = 30 * 60 * 1000;

let lock = null;
let isAsking = false;
let idleTimer;

if (navigator.wakeLock) {
  // A browser takes the lock away whenever the page is hidden.
  document.addEventListener("visibilitychange", stayAwake);
  stage.addEventListener("htmx:afterSwap", stayAwake);
  stage.addEventListener("click", stayAwake);
  stayAwake();
}

async function stayAwake() {
  clearTimeout(idleTimer);
  if ("finished" in byId("pad").dataset) return letSleep();
  idleTimer = setTimeout(letSleep, IDLE_MS);
  if (document.hidden || isAsking || (lock && !lock.released)) return;
  isAsking = true;
  // It may be refused, such as on a low battery.
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  isAsking = false;
}

function letSleep() {
  lock?.release();
  lock = null;
}
