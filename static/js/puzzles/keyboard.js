// As at the table, 1 to 6 keep, R rolls and the arrows walk the boxes. N goes on to the next.

import { digitOf, letterOf } from "../keys.js";

const BUTTONS = { r: "roll", n: "next" };
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector(":popover-open")) return;
  if (event.key in STEPS) walk(event);
  else if (document.querySelector("[data-shortcuts]") && !event.repeat) press(event);
});

function walk(event) {
  const boxes = [...document.querySelectorAll(".sheet button")];
  if (!boxes.length) return;
  event.preventDefault();
  const step = STEPS[event.key];
  const at = boxes.indexOf(document.activeElement);
  boxes.at(at < 0 ? Math.min(step, 0) : (at + step) % boxes.length).focus();
}

function press(event) {
  const digit = digitOf(event);
  const control = document.getElementById(digit ? `die-${digit - 1}` : BUTTONS[letterOf(event)]);
  if (!control || control.disabled) return;
  event.preventDefault();
  control.focus();
  control.click();
}
