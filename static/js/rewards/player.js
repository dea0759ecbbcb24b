// Counts down while the clip plays, then offers the throw. The server keeps its own time.

import { recall, remember } from "../tab-memory.js";

const TICK_MS = 100;
const PATIENCE_SECONDS = 6;

const byId = (id) => document.getElementById(id);
const video = byId("clip");
const { viewing, secondsLeft: leftOnServer } = byId("player").dataset;
const length = byId("progress").max;

// The server's time runs on through a stall, so after a reload it is no proof of watching.
const earlier = recall("clip");
const unwatched = earlier?.viewing === viewing ? earlier.secondsLeft : 0;
let secondsLeft = Math.max(Number(leftOnServer), video ? unwatched : 0);
let secondsStalled = 0;
let lastTick = performance.now();

const isLoading = () => video && !video.ended && video.readyState < video.HAVE_FUTURE_DATA;

/** Seeking to the end saves no time, and loses none. */
const isWatching = () => !video || video.ended || !(video.paused || isLoading());

function tick() {
  const now = performance.now();
  const seconds = (now - lastTick) / 1000;
  lastTick = now;
  if (isWatching() && !video?.error) secondsLeft -= seconds;
  secondsStalled = isLoading() ? secondsStalled + seconds : 0;
  remember("clip", { viewing, secondsLeft });
  show();
  if (secondsLeft > 0) setTimeout(tick, TICK_MS);
  else byId("claim").focus();
}

function show() {
  const isDone = secondsLeft <= 0;
  byId("progress").value = length - secondsLeft;
  byId("countdown").textContent = Math.ceil(secondsLeft);
  byId("player").classList.toggle("is-done", isDone);
  byId("claim").classList.toggle("primary", isDone);
  byId("claim").disabled = !isDone;
  if (!video) return;
  // A stalled clip stays, since it may yet play.
  video.hidden = Boolean(video.error);
  byId("failed").hidden = isDone || !(video.error || secondsStalled > PATIENCE_SECONDS);
}

addEventListener("keydown", ({ key }) => key === "Escape" && byId("close").click());
// The answer to a second tap would replace the table with "the game had moved on".
byId("claim-form").addEventListener("submit", () => (byId("claim").disabled = true));
if (video && secondsLeft > 0) video.autoplay = true;
tick();
