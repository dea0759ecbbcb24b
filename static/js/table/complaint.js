// Words for a request that brought no table. They give way once the site answers again.

import { say } from "./announce.js";
import { byId } from "./view.js";

const READING_MS = 4000;

let standing = null;

export function complain(text) {
  withdraw(standing);
  const line = byId("line");
  const wasNotice = line.parentElement.classList.contains("is-notice");
  standing = { line, wasNotice, said: [...line.childNodes], isReadAt: performance.now() + READING_MS };
  line.textContent = text;
  line.parentElement.classList.add("is-notice");
  say(text);
}

export function withdrawOnceRead() {
  if (standing) setTimeout(withdraw, standing.isReadAt - performance.now(), standing);
}

function withdraw(complaint) {
  if (!complaint || complaint !== standing) return;
  complaint.line.replaceChildren(...complaint.said);
  complaint.line.parentElement.classList.toggle("is-notice", complaint.wasNotice);
  standing = null;
}
