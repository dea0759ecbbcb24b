// A short buzz with some of the sounds, where the phone can.

import { setting } from "./view.js";

// Milliseconds on, off, on and so on.
const CHEER = [40, 50, 40, 50, 90];
const BUZZES = { roll: [15, 45, 15, 45, 25], keep: 10, turn: [60, 60, 60], bonus: CHEER, yatzy: CHEER, win: CHEER };

export function vibrate(name) {
  if (name in BUZZES && setting("vibration")) navigator.vibrate?.(BUZZES[name]);
}
