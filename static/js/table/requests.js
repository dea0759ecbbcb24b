// The player's own moves: one at a time, and never left without an answer.

import { heedRequest } from "../patience.js";
import { complain } from "./complaint.js";
import { pollSoon } from "./connection.js";
import { stopTumble, tumble } from "./dice.js";
import { play } from "./sound.js";
import { byId, isHoldingBack, offer, onShown, stage } from "./view.js";

/** The request that the table is waiting for. */
let pending = null;

export const isBusy = () => pending !== null || isHoldingBack();
const showBusy = () => stage.classList.toggle("is-busy", isBusy());
const isTableRequest = ({ detail }) => detail.target === stage;

// A second tap while the first is on its way would only be refused as stale.
stage.addEventListener(
  "submit",
  (event) => {
    if (isBusy() || event.submitter?.hasAttribute("aria-disabled")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

stage.addEventListener("htmx:beforeSend", (event) => {
  if (!isTableRequest(event)) return;
  const { xhr, elt } = event.detail;
  pending = xhr;
  showBusy();
  if (elt.popover) elt.togglePopover(false);
  if (elt.id === "roll-form" && elt.querySelector("[name=keep]:not(:checked)")) {
    tumble();
    // After the next frame, because a page's first sound takes a moment to set up.
    requestAnimationFrame(() => setTimeout(play, 0, "roll"));
  }
  // On the request itself, because a push may remove the form before the answer comes.
  xhr.addEventListener("loadend", () => finish(xhr));
});

// Answers go through `offer`, which knows about versions, and not straight into the page.
stage.addEventListener("htmx:beforeSwap", (event) => event.preventDefault());

// A refused switch would otherwise look saved.
byId("preferences").addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status < 400 || !xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return;
  byId("menu").togglePopover(false);
  complain(xhr.responseText);
});

// Once a newer table is up, a slow or lost answer must not keep the player from it.
onShown((next, previous) => {
  if (next.version > previous?.version) pending = null;
  showBusy();
});

function finish(xhr) {
  const wasAwaited = pending === xhr;
  if (wasAwaited) pending = null;
  heedRequest(xhr);
  const type = xhr.getResponseHeader("Content-Type") ?? "";
  if (xhr.status === 204 || xhr.getResponseHeader("HX-Redirect")) {
    // Nothing to show here.
  } else if (type.startsWith("text/html") && xhr.responseText.includes('id="table"')) {
    offer(xhr.responseText, { isAnswer: true });
  } else if (wasAwaited) {
    stopTumble();
    complain(type.startsWith("text/plain") ? xhr.responseText : stage.dataset.unreachable);
    pollSoon();
  }
  showBusy();
}
