// The panel for an entry: modal, and with dice that appear at the tap. The server does the sums.

import { byId, stage } from "./pad.js";

// The second half of a double tap on a box must not pick a score.
const ARRIVING_MS = 250;

let before = { wasOpen: false };

const diceField = () => byId("entry-form").querySelector("input[name=dice]");
const isComplete = () => diceField().value.length === byId("slots").children.length;
const isWaiting = () => stage.querySelector(".htmx-request:not(#poll)") !== null;

stage.addEventListener("htmx:beforeSwap", () => {
  before = { wasOpen: Boolean(byId("entry")), focused: document.activeElement.id };
});

stage.addEventListener("htmx:afterSwap", open);
open();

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
  if (target.name === "throws" && isComplete()) byId("judge").click();
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (!byId("entry") || ctrlKey || metaKey || altKey) return;
  if (/^[1-6]$/.test(key)) tap(key);
  if (key === "Backspace") tap();
});

function open() {
  const entry = byId("entry");
  if (!entry || entry.matches(":modal")) return;
  // It comes open, for browsers without scripts.
  entry.removeAttribute("open");
  entry.showModal();
  entry.addEventListener("close", () => close(entry));
  entry.querySelector("[name=throws]:checked")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (before.wasOpen) {
    const wasChoosingThrows = before.focused.startsWith("throws");
    (byId(wasChoosingThrows ? before.focused : "write") ?? byId("entry-title")).focus();
    if (byId("advice")) byId("tapped").textContent = byId("advice").textContent;
  } else {
    entry.classList.add("is-arriving");
    setTimeout(() => entry.classList.remove("is-arriving"), ARRIVING_MS);
  }
}

function close(entry) {
  const [player, box] = entry.querySelector("input[name=cell]").value.split(":");
  entry.remove();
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
  if (isComplete()) {
    byId("judge").click();
  } else {
    byId("entry").classList.remove("has-dice");
    byId("entry-problem").textContent = "";
  }
}
