// Copy and Share for the lobby's link.

import { say } from "./announce.js";
import { byId, onShown, stage } from "./view.js";

onShown(() => {
  if (byId("share-link")) byId("share-link").hidden = !navigator.share;
});

stage.addEventListener("click", ({ target }) => {
  if (target.id === "copy-link") copy(target);
  if (target.id === "share-link") share(target);
});

async function copy(button) {
  const link = byId("invite-link");
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // A page on a home network is no secure context, and has only the old way.
    link.select();
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.done;
  say(button.dataset.done);
}

function share(button) {
  // It rejects when the player closes the share sheet, which is no error.
  navigator.share({ text: button.dataset.text, url: byId("invite-link").value }).catch(() => {});
}
