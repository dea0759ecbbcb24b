// The tumble. It starts at the tap, so the wait for the server hides inside it.

const TUMBLE_MS = 400;
const FLICKER_MS = 70;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let landsAt = 0;
let stop = () => {};

/** Milliseconds until the dice may be replaced. */
export const stillTumbling = () => landsAt - performance.now();

/** Put the dice back as they were, when no throw came of the tap. */
export const stopTumble = () => stop();

/** Tumbles the dice that are not kept: until the next table comes, or once if `landsAsShown`. */
export function tumble({ landsAsShown = false } = {}) {
  stop();
  if (reducedMotion.matches) return;
  const row = document.querySelector(".dice");
  const dice = [...row.querySelectorAll(":not(:checked) + .die")];
  const faces = dice.map((die) => die.dataset.face);
  const setTumbling = (isOn) => {
    row.classList.toggle("is-thrown", isOn);
    for (const die of dice) die.parentElement.classList.toggle("is-tumbling", isOn);
  };
  const flicker = setInterval(() => {
    if (!row.isConnected) clearInterval(flicker);
    for (const die of dice) die.dataset.face = 1 + Math.floor(Math.random() * 6);
  }, FLICKER_MS);
  const landing = landsAsShown && setTimeout(stopTumble, TUMBLE_MS);
  stop = () => {
    clearInterval(flicker);
    clearTimeout(landing);
    setTumbling(false);
    dice.forEach((die, index) => (die.dataset.face = faces[index]));
  };
  setTumbling(true);
  if (!landsAsShown) landsAt = performance.now() + TUMBLE_MS;
}
