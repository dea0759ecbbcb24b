// pieces.css shows sorted dice in order. This puts them so in the page too, for Tab, the keys 1 to 6
// and screen readers. Each die keeps its own id and value, so what is sent is what was tapped.

import { byId, onShown, setting, stage } from "./view.js";

const thrownAs = (slot) => Number(slot.control.value);

function arrange() {
  const slots = [...stage.querySelectorAll(".dice .slot")];
  const byFace = (a, b) => (setting("sorted_dice") ? a.dataset.shows - b.dataset.shows : 0);
  const sorted = [...slots].sort((a, b) => byFace(a, b) || thrownAs(a) - thrownAs(b));
  if (sorted.every((slot, place) => slot === slots[place])) return;
  const focused = document.activeElement;
  sorted.forEach((slot, place) => {
    // In every language the label gives the die's place before its face.
    slot.control.setAttribute("aria-label", slot.control.getAttribute("aria-label").replace(/\d/, place + 1));
  });
  slots[0].parentElement.prepend(...sorted);
  focused.focus({ preventScroll: true });
}

onShown(arrange);
byId("preferences").elements.sorted_dice.addEventListener("change", arrange);
