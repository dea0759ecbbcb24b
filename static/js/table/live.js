// Who is connected, and their reactions.

import { say } from "./announce.js";
import { play } from "./sound.js";
import { byId, facts, onShown, setting, stage } from "./view.js";

const REACTION_MS = 3000;

let present = null;
let lastReaction = null;

export function showLive(status) {
  if (!facts.isOnline) return;
  const isFirstNews = present === null;
  present = status.present;
  showPresence();
  if (status.reaction && status.reaction.id !== lastReaction) {
    lastReaction = status.reaction.id;
    if (!isFirstNews && setting("reactions")) showReaction(status.reaction);
  }
}

function showPresence() {
  if (present === null) return;
  for (const tab of stage.querySelectorAll(".tab:has(.presence)")) {
    const isHere = present.includes(Number(tab.dataset.seat));
    tab.classList.toggle("is-here", isHere);
    tab.classList.toggle("is-away", !isHere);
  }
}

function showReaction({ seat, key }) {
  const tab = stage.querySelector(`.tab[data-seat="${seat}"]`);
  if (!tab) return;
  const bubble = document.createElement("p");
  bubble.className = `reaction seat-${seat}`;
  bubble.textContent = byId("reactions").querySelector(`[value="${key}"]`).textContent;
  bubble.ariaHidden = "true";
  stage.append(bubble);
  const { left, width, bottom } = tab.getBoundingClientRect();
  const margin = bubble.offsetWidth / 2 + 4;
  bubble.style.left = `${Math.min(Math.max(left + width / 2, margin), innerWidth - margin)}px`;
  bubble.style.top = `${bottom}px`;
  setTimeout(() => bubble.remove(), REACTION_MS);
  say(`${tab.querySelector(".tab-name").textContent}: ${bubble.textContent}`);
  play("reaction");
}

onShown((next, previous) => {
  showPresence();
  // The player has signed in or out elsewhere, and the whole page says what follows from that.
  if (previous?.isSeated && !next.isSeated && next.status !== "waiting") location.replace("?seated");
});
