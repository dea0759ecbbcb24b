// Staying current: a socket when there is one, and polling behind it or instead of it.

import { followInbox, inboxChanged } from "../inbox/count.js";
import { heed, restMs } from "../patience.js";
import { keepSocket } from "../socket.js";
import { setClock } from "./clock.js";
import { withdrawOnceRead } from "./complaint.js";
import { showLive } from "./live.js";
import { byId, facts, newestVersion, offer, stage } from "./view.js";

const POLL_MS = 1000;
// A push can be lost without a trace, so even a page with a socket asks now and then.
const POLL_BEHIND_SOCKET_MS = 5000;
const POLL_WHEN_OVER_MS = 30000;
const POLL_TIMEOUT_MS = 5000;
const LATEST_PUSH_MS = 10000;

let socketWorks = false;
/** Why the site can't be reached: "offline", "busy" or null. */
let trouble = null;
let replaceSocket;
let timer;
let doubt;

export function connect() {
  replaceSocket = keepSocket(stage.dataset.socketUrl, receive, () => {
    if (socketWorks) pollSoon();
    socketWorks = false;
    clearTimeout(doubt);
  });
  addEventListener("offline", () => setTrouble("offline"));
  addEventListener("online", pollSoon);
  addEventListener("pageshow", (event) => event.persisted && pollSoon());
  document.addEventListener("visibilitychange", () => document.hidden || pollSoon());
  pollAfter(POLL_MS);
  followInbox(() => socketWorks);
}

export function pollSoon() {
  pollAfter(100);
}

function receive(message) {
  socketWorks = true;
  clearTimeout(doubt);
  if (message === "inbox") inboxChanged();
  else if (message.startsWith("{")) showLive(JSON.parse(message));
  else setClock(offer(message));
}

function pollAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(poll, Math.max(delay, restMs()));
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
    const isBusy = heed(response.status, response.headers.get("Retry-After"));
    setTrouble(response.ok ? null : isBusy ? "busy" : "offline");
    if (response.ok) withdrawOnceRead();
    if (response.status === 200) catchUp(await response.text());
    const live = JSON.parse(response.headers.get("Yatzy-Live"));
    if (live) {
      showLive(live);
      setClock(live);
    }
  } catch {
    setTrouble("offline");
  }
  pollAfter(nextPollDelay());
}

function catchUp(html) {
  const known = newestVersion();
  // News that the socket did not bring means that it may be dead without knowing.
  if (offer(html).version <= known || !socketWorks) return;
  socketWorks = false;
  doubt = setTimeout(replaceSocket, LATEST_PUSH_MS);
}

function nextPollDelay() {
  if (trouble) return POLL_MS;
  if (facts.isOver && (socketWorks || !facts.isOnline)) return POLL_WHEN_OVER_MS;
  return socketWorks ? POLL_BEHIND_SOCKET_MS : POLL_MS;
}

function setTrouble(value) {
  if (value === trouble) return;
  trouble = value;
  const notice = byId("offline");
  notice.textContent = { offline: notice.dataset.text, busy: notice.dataset.busy }[trouble] ?? "";
}
