// Notes what this browser saw and sent, so that "Check the dice" need not take the site's word.

import { recall, remember } from "../fair/memory.js";
import { facts, onShown, stage } from "./view.js";

onShown((next) => {
  if (next.isOver) return;
  const memory = recall(next.id) ?? {
    commitment: next.commitment,
    sawStart: next.isStart,
    salts: {},
    throws: {},
  };
  if (next.throw) memory.throws[next.throw] ??= next.dice;
  remember(next.id, memory);
});

stage.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "roll-form" || !facts.needsSalt) return;
  // Two tabs, or a second try, must send the same salt: either may be the one that counts.
  detail.parameters.salt = recall(facts.id)?.salts[facts.mover]?.salt ?? newSalt();
});

stage.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  const { salt } = requestConfig.parameters;
  const { id, mover } = facts;
  if (!salt) return;
  noteSalt(id, mover, { salt });
  xhr.addEventListener("load", () => xhr.status === 200 && noteSalt(id, mover, { wasAccepted: true }));
});

function noteSalt(id, seat, news) {
  const memory = recall(id);
  if (!memory) return;
  memory.salts[seat] = { ...memory.salts[seat], ...news };
  remember(id, memory);
}

function newSalt() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
