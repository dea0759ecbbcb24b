// Staying current: a socket when there is one, and polling behind it or instead of it.

import { setClock } from "./clock.js";
import { withdrawOnceRead } from "./complaint.js";
import { showLive } from "./live.js";
import { byId, facts, newestVersion, offer, stage } from "./view.js";

const POLL_MS = 1000;
// A push can be lost without a trace, so even a page with a socket asks now and then.
const POLL_BEHIND_SOCKET_MS = 5000;
const POLL_WHEN_OVER_MS = 30000;
const POLL_TIMEOUT_MS = 5000;

let socketWorks = false;
let isOffline = false;
let timer;

export function connect() {
  htmx.config.wsReconnectDelay = (tries) => Math.min(500 * 2 ** tries, 4000) * (0.5 + Math.random());
  stage.addEventListener("htmx:wsBeforeMessage", (event) => {
    event.preventDefault();
    receive(event.detail.message);
  });
  stage.addEventListener("htmx:wsClose", () => {
    if (socketWorks) pollSoon();
    socketWorks = false;
  });
  addEventListener("offline", () => setOffline(true));
  addEventListener("online", pollSoon);
  addEventListener("pageshow", (event) => event.persisted && pollSoon());
  document.addEventListener("visibilitychange", () => document.hidden || pollSoon());
  pollAfter(POLL_MS);
}

export function pollSoon() {
  pollAfter(100);
}

function receive(message) {
  socketWorks = true;
  if (message.startsWith("{")) showLive(JSON.parse(message));
  else setClock(offer(message));
}

function pollAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(poll, delay);
}

async function poll() {
  try {
    const query = new URLSearchParams({ version: newestVersion(), awaited: facts.awaited });
    if (document.hidden) query.set("unattended", 1);
    const response = await fetch(`${stage.dataset.pollUrl}?${query}`, {
      signal: AbortSignal.timeout(POLL_TIMEOUT_MS),
    });
    // The game is gone or closed to this player, and its page says which.
    if (response.status === 403 || response.status === 404) return location.reload();
    setOffline(!response.ok);
    if (response.ok) withdrawOnceRead();
    if (response.status === 200) catchUp(await response.text());
    const live = JSON.parse(response.headers.get("Yatzy-Live"));
    if (live) {
      showLive(live);
      setClock(live);
    }
  } catch {
    setOffline(true);
  }
  pollAfter(nextPollDelay());
}

function catchUp(html) {
  const known = newestVersion();
  // News that the socket did not bring means that it may be dead without knowing.
  if (offer(html).version > known) socketWorks = false;
}

function nextPollDelay() {
  if (isOffline) return POLL_MS;
  if (facts.isOver && (socketWorks || !facts.isOnline)) return POLL_WHEN_OVER_MS;
  return socketWorks ? POLL_BEHIND_SOCKET_MS : POLL_MS;
}

function setOffline(value) {
  if (value === isOffline) return;
  isOffline = value;
  byId("offline").textContent = isOffline ? byId("offline").dataset.text : "";
}
