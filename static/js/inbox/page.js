// Every page but a table, which has a socket of its own, follows the inbox and its lists from here.

import { keepSocket } from "../socket.js";
import { followInbox, inboxChanged } from "./count.js";
import { lists } from "./lists.js";

// Someone who only passes through a page costs no socket.
const SETTLE_MS = 1000;
// Polling covers the wait, so a site that refuses sockets is seldom asked again.
const LONGEST_PAUSE_MS = 30000;

let socketWorks = false;

function receive(nudge) {
  socketWorks = true;
  if (nudge === "inbox" || !document.hidden) inboxChanged();
}

if (lists.length || document.getElementById("inbox-count")?.dataset.url) {
  const path = lists.length ? "/ws/inbox/?lists" : "/ws/inbox/";
  followInbox(() => socketWorks);
  setTimeout(() => keepSocket(path, receive, () => (socketWorks = false), LONGEST_PAUSE_MS), SETTLE_MS);
}
