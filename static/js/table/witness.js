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
  const memory = recall(facts.id);
  // Two tabs, or a second try, must send the same salt: either may be the one that counts.
  detail.parameters.salt = memory?.salts[facts.mover] ?? newSalt();
});

stage.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { salt } = detail.requestConfig.parameters;
  const { id, mover } = facts;
  if (!salt || recall(id)?.salts[mover]) return;
  setSalt(id, mover, salt);
  // A refused throw sets no salt: the same player may have begun on another device.
  detail.xhr.addEventListener("load", () => detail.xhr.status === 409 && setSalt(id, mover));
});

function setSalt(id, seat, salt) {
  const memory = recall(id);
  if (memory) remember(id, { ...memory, salts: { ...memory.salts, [seat]: salt } });
}

function newSalt() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
