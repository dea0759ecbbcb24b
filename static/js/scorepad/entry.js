// The panel for an entry: modal, and with dice that appear at the tap. The server does the sums.

import { digitOf } from "../keys.js";
import { keepAddress } from "./address.js";
import { byId, stage } from "./pad.js";

// The second half of a double tap on a box may land beside the panel, and must not close it.
const ARRIVING_MS = 750;

let before = { wasOpen: false };

const diceField = () => byId("entry-form").querySelector("input[name=dice]");
const isComplete = () => diceField().value.length === byId("slots").children.length;
const isWaiting = () => stage.querySelector(".htmx-request:not(#poll)") !== null;

stage.addEventListener("htmx:beforeSwap", () => {
  before = { wasOpen: Boolean(byId("entry")), focused: document.activeElement.id };
});

stage.addEventListener("htmx:afterSwap", show);
show();

stage.addEventListener("click", (event) => {
  const { target } = event;
  const key = target.closest(".entry-keys button, #backspace");
  if (key) {
    event.preventDefault();
    tap(key.dataset.face);
  } else if (target.closest("#close-entry") || target.matches("#entry:not(.is-arriving)")) {
    event.preventDefault();
    byId("entry").close();
  }
});

stage.addEventListener("change", ({ target }) => {
  if (target.name !== "throws") return;
  keepAddress();
  if (isComplete()) byId("judge").click();
});

document.addEventListener("keydown", (event) => {
  if (!byId("slots") || event.ctrlKey || event.metaKey || event.altKey) return;
  const face = digitOf(event);
  if (face >= 1 && face <= 6) {
    // Firefox would start a search at the apostrophe that a French keyboard has on its 4.
    event.preventDefault();
    tap(face);
  }
  if (event.key === "Backspace") tap();
});

function show() {
  const entry = byId("entry");
  if (entry && !entry.matches(":modal")) open(entry);
  keepAddress();
}

function open(entry) {
  // It comes open, for browsers without scripts.
  entry.removeAttribute("open");
  entry.showModal();
  // Or htmx would move the focus back there.
  byId("entry-title").autofocus = false;
  entry.addEventListener("close", () => close(entry));
  entry.querySelector("[name=throws]:checked")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (before.wasOpen) {
    const wasChoosing = /^(throws|sheet)-/.test(before.focused);
    (byId(wasChoosing ? before.focused : "write") ?? byId("entry-title")).focus();
    if (byId("advice")) byId("tapped").textContent = byId("advice").textContent;
  } else {
    entry.classList.add("is-arriving");
    setTimeout(() => entry.classList.remove("is-arriving"), ARRIVING_MS);
  }
}

function close(entry) {
  const [player, box] = entry.querySelector("input[name=cell]").value.split(":");
  entry.remove();
  keepAddress();
  byId(box ? `cell-${player}-${box}` : "ask-hops")?.focus();
}

/** Add a die, or without a face take the last one away. */
function tap(face) {
  if (isWaiting()) return;
  const field = diceField();
  if (!face) field.value = field.value.slice(0, -1);
  else if (!isComplete()) field.value += face;
  [...byId("slots").children].forEach((slot, index) => (slot.dataset.face = field.value[index] ?? ""));
  byId("tapped").textContent = [...field.value].join(" ");
  keepAddress();
  if (isComplete()) {
    byId("judge").click();
  } else {
    byId("entry").classList.remove("has-dice");
    byId("entry-problem").textContent = "";
  }
}
