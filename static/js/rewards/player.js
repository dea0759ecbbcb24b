// Counts down while the clip plays, then offers the throw. The server keeps its own time.

const TICK_MS = 100;

const byId = (id) => document.getElementById(id);
const video = byId("clip");
let secondsLeft = Number(byId("player").dataset.secondsLeft);
let lastTick = performance.now();

/** Seeking to the end saves no time, and loses none. */
function isWatching() {
  if (!video || video.ended) return true;
  return !video.paused && video.readyState >= video.HAVE_FUTURE_DATA;
}

function tick() {
  const now = performance.now();
  if (isWatching()) secondsLeft -= (now - lastTick) / 1000;
  lastTick = now;
  byId("progress").value = byId("progress").max - secondsLeft;
  byId("countdown").textContent = Math.ceil(secondsLeft);
  if (secondsLeft > 0) setTimeout(tick, TICK_MS);
  else offerThrow();
}

function offerThrow() {
  const claim = byId("claim");
  byId("player").classList.add("is-done");
  claim.classList.add("primary");
  claim.disabled = false;
  claim.focus();
}

function showFailure() {
  video.hidden = true;
  byId("failed").hidden = false;
}

// The answer to a second tap would replace the table with "the game had moved on".
byId("claim-form").addEventListener("submit", () => (byId("claim").disabled = true));
addEventListener("keydown", ({ key }) => key === "Escape" && byId("close").click());
video?.addEventListener("error", showFailure);
if (video?.error) showFailure();
tick();
