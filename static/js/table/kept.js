// Dice that were tapped but not yet thrown stay so through a reload, Back or a change of language.

import { recall, remember } from "../tab-memory.js";
import { facts, onShown, stage } from "./view.js";

const dice = () => [...stage.querySelectorAll("[name=keep]:enabled")];
const throwOf = ({ id, throw: which }) => `${id}:${which}`;

stage.addEventListener("change", ({ target }) => {
  if (target.name !== "keep") return;
  remember("kept", { of: throwOf(facts), kept: Object.fromEntries(dice().map((die) => [die.value, die.checked])) });
});

onShown((next, previous) => {
  const tapped = recall("kept");
  if (previous || tapped?.of !== throwOf(next)) return;
  for (const die of dice()) die.checked = tapped.kept[die.value];
});
