// Keeps what Hops says in sight as the table changes.

import { byId, facts, offer, onShown, stage } from "../table/view.js";

let open = null;

stage.addEventListener(
  "beforetoggle",
  ({ target, newState }) => {
    if (target.id === "why") open = newState === "open" ? target : null;
  },
  { capture: true },
);

// "Why?" is part of the table, so a bot's move would close it while it is being read.
onShown(() => {
  if (!open || open.isConnected) return;
  open = null;
  byId("why")?.showPopover();
  byId("why")?.querySelector("button").focus();
});

// On a small screen the box that Hops marks may lie outside the part of the sheet that shows.
onShown((next, previous) => {
  if (next.version !== previous?.version) stage.querySelector(".row.is-marked")?.scrollIntoView({ block: "nearest" });
});

// The advice for the dice that lie there comes with the solved rules, and not only with the next move.
document.addEventListener("solved", async () => {
  if (byId("teach")?.ariaChecked !== "true") return;
  const response = await fetch(stage.dataset.pollUrl);
  const html = await response.text();
  if (response.ok && !facts.isNotice) offer(html, { isRefresh: true });
});
