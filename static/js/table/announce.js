// What a screen reader hears, and the title of the browser's tab.

import { byId, onShown } from "./view.js";

const LINES_KEPT = 5;
const siteName = document.querySelector("meta[name=application-name]").content;

export function say(text) {
  const log = byId("announcer");
  // A new node each time, so that the same words twice are spoken twice.
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > LINES_KEPT) log.firstElementChild.remove();
}

onShown((next, previous) => {
  document.title = `${byId("inbox-count").dataset.titlePrefix}${next.title} · ${siteName}`;
  if (!previous) return;
  const hint = byId("first-hint");
  say(hint?.offsetWidth ? `${next.spoken} ${hint.lastChild.data}` : next.spoken);
});
