// A tap beside an open dialog closes it, and must not also score the box that lies there.

import { stage } from "./view.js";

let isClosingTap = false;

export function isDialogOpen() {
  return [...stage.querySelectorAll("[popover]")].some((dialog) => dialog.offsetWidth > 0);
}

document.addEventListener("pointerdown", ({ target }) => {
  isClosingTap = isDialogOpen() && !target.closest("[popover]");
});

stage.addEventListener(
  "click",
  (event) => {
    // A click from the keyboard has no count.
    const isBlind = isClosingTap && event.detail > 0 && !event.target.closest("[popovertarget]");
    if (isBlind) {
      event.preventDefault();
      event.stopPropagation();
    }
    isClosingTap = false;
  },
  { capture: true },
);
