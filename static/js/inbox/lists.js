// An element with `data-live` gets its children anew from that address.

import { ask, inboxChanged, readers } from "./count.js";

const CONTROLS = "a, button, summary";
const IN_USE = ":popover-open, :is(input, select, textarea):focus";
// They differ in every answer.
const TOKENS = /<input[^>]* name="(csrfmiddlewaretoken|once)"[^>]*>/g;

export const lists = [...document.querySelectorAll("[data-live]")];

for (const list of lists) {
  // It is left alone in a hidden tab and while it is in use, and catches up afterwards.
  readers.push(() => document.hidden || readList(list));
  list.addEventListener("toggle", ({ newState }) => newState === "closed" && inboxChanged(), { capture: true });
}

async function readList(list) {
  const html = await ask(list.dataset.live);
  if (html === undefined) return;
  const next = Object.assign(document.createElement("template"), { innerHTML: html });
  const folds = list.querySelectorAll("details");
  next.content.querySelectorAll("details").forEach((fold, index) => (fold.open = folds[index]?.open));
  if (gistOf(next) === gistOf(list)) return;
  if (list.querySelector(IN_USE)) return;
  const focused = list.contains(document.activeElement) && identityOf(document.activeElement);
  list.replaceChildren(next.content);
  if (!focused) return;
  const controls = [...list.querySelectorAll(CONTROLS)];
  // Only a link stands in for a control that has gone, so that Enter does nothing unmeant.
  (controls.find((control) => identityOf(control) === focused) ?? list.querySelector("a"))?.focus({ preventScroll: true });
}

const gistOf = (element) => element.innerHTML.replace(TOKENS, "").trim();

function identityOf(control) {
  const target = control.getAttribute("href") ?? control.getAttribute("popovertarget");
  return [control.tagName, target ?? control.form?.getAttribute("action"), control.value].join();
}
