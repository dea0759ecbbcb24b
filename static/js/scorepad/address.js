// An open panel is one step in the history, whose address holds what has been entered.
// So Back closes it, and a reload brings it back.

import { recall, remember } from "../tab-memory.js";
import { byId, stage } from "./pad.js";

const FIELDS = ["cell", "dice", "throws", "to"];
const padUrl = stage.dataset.url;

/** Call it whenever the panel has opened, changed or closed. */
export function keepAddress() {
  const draft = draftInPanel();
  const address = draft ? `${padUrl}?${new URLSearchParams(draft)}` : padUrl;
  if (draft && !draft.to) remember(padUrl, { ...draft, version: byId("pad").dataset.version });

  if (history.state?.isPanelsStep) {
    // The step stays for the next panel. Going back from it would race with the next tap.
    history.replaceState(history.state, "", address);
  } else {
    history.replaceState(null, "", padUrl);
    if (draft) history.pushState({ isPanelsStep: true }, "", address);
  }
}

addEventListener("popstate", ({ state }) => {
  if (state?.isPanelsStep) {
    if (location.search) htmx.ajax("get", location.href, { source: "#stage", target: "#pad" });
  } else if (byId("entry")) {
    byId("entry").close();
  } else {
    // There was no panel to close, so Back meant leaving the pad.
    history.back();
  }
});

// A box that was closed half-way opens as it was left.
stage.addEventListener("htmx:configRequest", ({ detail: { elt, parameters } }) => {
  const left = recall(padUrl);
  if (elt.id !== "open-form" || left?.cell !== parameters.cell) return;
  if (left.version !== byId("pad").dataset.version) return;
  for (const name of FIELDS) if (left[name]) parameters[name] = left[name];
});

function draftInPanel() {
  if (!byId("entry")) return null;
  const fields = [...new FormData(byId("entry-form"))];
  return Object.fromEntries(fields.filter(([name, value]) => FIELDS.includes(name) && value));
}
