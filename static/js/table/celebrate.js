// A word and some confetti for a Yatzy, the bonus and a win.

import { onShown } from "./view.js";

const SHOW_MS = 1700;
const PIECES = 48;
const COLOURS = ["--accent", "--seat-0", "--seat-1", "--seat-2", "--seat-3"];

onShown((next, previous) => {
  if (!next.cheer || !previous || previous.isOver || next.version === previous.version) return;
  const party = document.createElement("div");
  party.className = "celebration";
  party.ariaHidden = "true";
  for (let index = 0; index < PIECES; index += 1) party.append(confetti(index));
  party.append(Object.assign(document.createElement("b"), { textContent: next.cheer }));
  document.body.append(party);
  setTimeout(() => party.remove(), SHOW_MS);
});

function confetti(index) {
  const piece = document.createElement("i");
  const spread = (range) => (Math.random() - 0.5) * range;
  piece.style.background = `var(${COLOURS[index % COLOURS.length]})`;
  piece.style.setProperty("--x", `${spread(110)}vmin`);
  piece.style.setProperty("--y", `${spread(90)}vh`);
  piece.style.setProperty("--spin", `${spread(1400)}deg`);
  return piece;
}
