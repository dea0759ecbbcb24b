// Keeps the inbox's count current, on the page and in the tab's title.

import { heed, restMs } from "../patience.js";

const POLL_MS = 5000;
// A nudge can be lost, and some items come and go by the clock alone.
const SLOW_POLL_MS = 30000;
const LEAST_PAUSE_MS = 1000;
const TIMEOUT_MS = 5000;

const link = document.getElementById("inbox-count");
let hasSocket;
let timer;
let readAt = -Infinity;
let isReading = false;
let isStale = false;

/** What is read whenever the inbox may have changed. */
export const readers = [readCount];

export function followInbox(socketWorks) {
  hasSocket = socketWorks;
  addEventListener("online", inboxChanged);
  addEventListener("pageshow", (event) => event.persisted && inboxChanged());
  document.addEventListener("visibilitychange", () => document.hidden || inboxChanged());
  poll();
}

/** However often this is called, one reading runs at a time and at most one a second. */
export function inboxChanged() {
  isStale = true;
  if (!isReading) readAfter(readAt + LEAST_PAUSE_MS - performance.now(), read);
}

/** The answer if it is a 200, or else nothing: the next poll asks again. */
export async function ask(url) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), redirect: "manual" });
    heed(response.status, response.headers.get("Retry-After"));
    return response.status === 200 ? await response.text() : undefined;
  } catch {
    return undefined;
  }
}

function readAfter(delay, action) {
  clearTimeout(timer);
  // The site may ask for a rest while this waits.
  timer = setTimeout(() => (restMs() > 0 ? readAfter(0, action) : action()), Math.max(delay, restMs()));
}

// It wakes often even when it reads seldom, so that it notices a socket that has closed.
function poll(since = performance.now()) {
  readAfter(POLL_MS, () => {
    const mayWait = (document.hidden || hasSocket()) && performance.now() - since < SLOW_POLL_MS;
    if (mayWait) poll(since);
    else read();
  });
}

async function read() {
  [isReading, isStale, readAt] = [true, false, performance.now()];
  try {
    await Promise.all(readers.map((reader) => reader()));
  } finally {
    isReading = false;
    if (isStale) inboxChanged();
    else poll();
  }
}

async function readCount() {
  // A hidden tab doesn't show its member as online.
  const answer = link?.dataset.url && (await ask(link.dataset.url + (document.hidden ? "&unattended" : "")));
  if (!answer) return;
  const { shown, label, prefix } = JSON.parse(answer);
  document.title = prefix + document.title.slice(link.dataset.titlePrefix.length);
  link.dataset.titlePrefix = prefix;
  link.hidden = !prefix;
  link.ariaLabel = label;
  link.lastElementChild.textContent = shown;
}
