// Counts down what the server said was left. Only the server decides when time is up.

import { play } from "./sound.js";
import { byId, facts, onShown } from "./view.js";

const COUNT_BELOW_MS = 99_000;
const LOW_SECONDS = 5;

let endsAt = null;
let shownSeconds = null;

export function setClock({ version, clock }) {
  if (version !== facts.version) return;
  endsAt = clock === null ? null : Date.now() + clock;
  draw();
}

function draw() {
  const dial = byId("clock") ?? byId("take-back");
  const left = Math.max(endsAt - Date.now(), 0);
  if (!dial || endsAt === null || left > COUNT_BELOW_MS) return;
  dial.classList.add("is-counting");
  dial.style.setProperty("--left", left / Math.min(facts.clockLength, COUNT_BELOW_MS));
  if (dial.id !== "clock") return;
  const seconds = Math.ceil(left / 1000);
  const isLow = seconds <= LOW_SECONDS;
  if (isLow && seconds !== shownSeconds && facts.mayMove) play("tick");
  shownSeconds = seconds;
  dial.textContent = seconds;
  dial.classList.toggle("is-low", isLow);
}

onShown(setClock);
setInterval(draw, 100);
