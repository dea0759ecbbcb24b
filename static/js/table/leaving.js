// The question before leaving stays while tables are swapped, so it follows them from here.

import { byId, onShown, stage } from "./view.js";

onShown(({ leaving }, previous) => {
  if (!previous || JSON.stringify(leaving) === JSON.stringify(previous.leaving)) return;
  const form = byId("give-up-dialog");
  // An answer to the old question must not be taken for one to the new.
  form.togglePopover(false);
  if (!leaving) return;
  form.action = `${leaving.route}/`;
  form.elements.lobby.value = leaving.lobby;
  for (const part of stage.querySelectorAll("[data-leaving]")) part.textContent = leaving[part.dataset.leaving];
});
