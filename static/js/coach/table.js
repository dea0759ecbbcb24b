// Keeps what Hops says in sight as the table changes.

import { byId, onShown, stage } from "../table/view.js";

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
