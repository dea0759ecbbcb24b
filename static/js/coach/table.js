// "Why?" is part of the table, so a bot's move would close it while it is being read.

import { byId, onShown, stage } from "../table/view.js";

let open = null;

stage.addEventListener(
  "beforetoggle",
  ({ target, newState }) => {
    if (target.id === "why") open = newState === "open" ? target : null;
  },
  { capture: true },
);

onShown(() => {
  if (!open || open.isConnected) return;
  open = null;
  byId("why")?.showPopover();
  byId("why")?.querySelector("button").focus();
});
