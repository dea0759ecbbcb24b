// A control that has just appeared under a finger ignores it, also on the next page.
// One that is drawn anew between quick taps opts out with `data-quick-taps`.

import { recall, remember } from "./tab-memory.js";

const SECOND_TAP_MS = 750;
const FINGER_PX = 32;
const AROUND = [-1, -0.5, 0, 0.5, 1].map((share) => share * FINGER_PX);

/** What lay around the last tap. A tap on any of these is meant. */
let neighbours = new Set();

addEventListener(
  "click",
  (event) => {
    // A click from the keyboard or a script has no count.
    if (!event.detail) return;
    const tap = { x: event.clientX, y: event.clientY, at: Date.now() - performance.now() + event.timeStamp };
    const control = controlOf(event.target);
    const isNew = control && !neighbours.has(control) && !control.closest("[data-quick-taps]");
    // A second tap on the button that opened a dialog would close it again.
    if ((isNew || control?.popoverTargetElement) && isSecondTap(tap)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const around = AROUND.flatMap((dx) => AROUND.map((dy) => document.elementFromPoint(tap.x + dx, tap.y + dy)));
    neighbours = new Set([control, ...around.map(controlOf)]);
    remember("last-tap", tap);
  },
  { capture: true },
);

function isSecondTap({ x, y, at }) {
  const last = recall("last-tap");
  return last && Math.abs(at - last.at) < SECOND_TAP_MS && Math.hypot(x - last.x, y - last.y) <= FINGER_PX;
}

function controlOf(element) {
  const found = element?.closest("a, button, input, label, summary");
  return found?.control ?? found;
}
