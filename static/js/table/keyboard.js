// 1 to 6 keep, R rolls, U takes back, and the arrows walk the boxes. Enter is the button's own.

import { digitOf, letterOf } from "../keys.js";
import { isDialogOpen } from "./dialogs.js";
import { isBusy } from "./requests.js";
import { byId, facts, setting, stage } from "./view.js";

const BUTTONS = { r: "roll", u: "take-back" };

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isElsewhere = target.closest("[type=text], select") || isDialogOpen();
  if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
  if (key.startsWith("Arrow")) {
    if (target.type !== "radio" && walk(key)) event.preventDefault();
  } else if (setting("keyboard_shortcuts") && !event.repeat && !isBusy()) {
    const digit = digitOf(event);
    const control = digit ? stage.querySelectorAll("[name=keep]")[digit - 1] : byId(BUTTONS[letterOf(event)]);
    if (!control || control.disabled) return;
    // Firefox would start its quick find on the apostrophe, which is a French keyboard's 4.
    event.preventDefault();
    control.focus();
    control.click();
  }
});

function walk(key) {
  const boxes = [...stage.querySelectorAll(".sheet button")];
  if (!boxes.length) return false;
  byId(`tab-${facts.mover}`).click();
  const at = boxes.indexOf(document.activeElement);
  if (at < 0) boxes.at(key === "ArrowUp" ? -1 : 0).focus();
  else if (key === "ArrowDown") boxes[(at + 1) % boxes.length].focus();
  else if (key === "ArrowUp") boxes.at(at - 1).focus();
  else across(boxes, boxes[at])?.focus();
  return true;
}

/** The box in the sheet's other half that is most nearly level with this one. */
function across(boxes, from) {
  const distance = (box) => Math.abs(box.getBoundingClientRect().top - from.getBoundingClientRect().top);
  const others = boxes.filter((box) => box.closest(".half") !== from.closest(".half"));
  return others.sort((a, b) => distance(a) - distance(b))[0];
}
