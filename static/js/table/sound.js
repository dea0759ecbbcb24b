// Short synthesised sounds.

import { vibrate } from "./vibration.js";
import { onShown, setting, stage } from "./view.js";

const tune = (notes, gap, length) => notes.map((hertz, index) => [hertz, index * gap, length]);

// Each note is [hertz, start, length], in seconds.
const SOUNDS = {
  roll: tune([210, 330, 180, 290, 240, 160], 0.06, 0.035),
  keep: [[620, 0, 0.05]],
  tick: [[880, 0, 0.04]],
  reaction: tune([700, 930], 0.06, 0.07),
  score: tune([523, 784], 0.08, 0.14),
  zero: tune([262, 196], 0.11, 0.16),
  turn: tune([659, 880, 1109], 0.1, 0.22),
  bonus: tune([523, 659, 784, 1047], 0.08, 0.2),
  yatzy: tune([523, 659, 784, 1047, 784, 1047, 1319], 0.085, 0.22),
  win: tune([392, 523, 659, 784, 659, 784, 1047], 0.12, 0.3),
  end: tune([392, 330, 262], 0.15, 0.3),
};

let audio;

export function play(name) {
  // Browsers allow no sound before the player has touched the site.
  if (navigator.userActivation?.hasBeenActive === false) return;
  vibrate(name);
  if (!setting("sound")) return;
  audio ??= new AudioContext();
  // With no sound device this waits for good, and Firefox rejects it when the page is left.
  audio.resume().catch(() => {});
  for (const [hertz, delay, length] of SOUNDS[name] ?? []) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.16, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

stage.addEventListener("change", ({ target }) => target.name === "keep" && play("keep"));

onShown((next, previous) => {
  const isNews = previous && next.version > previous.version && !previous.isOver;
  const isOwnThrow = next.event === "roll" && next.mayMove; // That one sounded at the tap.
  const isNew = (fact) => next[fact] && !previous?.[fact];
  if (next.isOnline && (isNew("mayMove") || isNew("keepsAllWaiting"))) play("turn");
  else if (isNews && !isOwnThrow) play(next.event);
});
