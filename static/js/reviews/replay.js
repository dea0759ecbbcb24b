// Steps through the replay without leaving the page. The slider holds the move that is wanted,
// and htmx fetches it. Without this script each link loads the page at its move.

const replay = document.getElementById("replay");
const frame = document.getElementById("frame");
const slider = document.getElementById("move");
const status = document.getElementById("replay-status");
const STEP_OF_BUTTON = { "previous-move": -1, "next-move": 1 };
const STEP_OF_KEY = { ArrowLeft: -1, ArrowRight: 1 };

function show(move) {
  const before = slider.value;
  slider.value = move;
  if (slider.value !== before) slider.dispatchEvent(new Event("input"));
}

const shownMove = () => Number(frame.querySelector("[data-shown]").dataset.shown);
const addressOf = (move) => `?move=${move}#replay`;
const isPlain = (event) => !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-move], .replay-controls a");
  if (!link || !isPlain(event)) return;
  event.preventDefault();
  show(link.dataset.move ?? slider.valueAsNumber + STEP_OF_BUTTON[link.id]);
  if (!replay.contains(link)) {
    replay.scrollIntoView();
    document.getElementById("next-move").focus({ preventScroll: true });
  }
});

document.addEventListener("keydown", (event) => {
  const step = STEP_OF_KEY[event.key];
  if (!step || !isPlain(event) || event.target.matches("input")) return;
  event.preventDefault();
  replay.scrollIntoView({ block: "nearest" });
  show(slider.valueAsNumber + step);
});

frame.addEventListener("htmx:afterSwap", ({ detail }) => {
  const move = shownMove();
  // "Show me" has gone with the frame that it was in.
  if (detail.requestConfig.elt !== slider) document.getElementById("frame-comment").focus({ preventScroll: true });
  for (const [id, step] of Object.entries(STEP_OF_BUTTON)) {
    const button = document.getElementById(id);
    const exists = move + step >= 1 && move + step <= Number(slider.max);
    button.href = addressOf(exists ? move + step : move);
    button.ariaDisabled = exists ? null : "true";
  }
  const spoken = [...frame.querySelectorAll("[data-spoken]")];
  status.textContent = spoken.map((part) => part.textContent).join(" ");
  // A reload, a change of language and Back then find the same move.
  history.replaceState(null, "", addressOf(move));
});

replay.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) return;
  slider.value = shownMove();
  status.textContent = replay.dataset.failed;
  frame.querySelector("#frame-comment span").textContent = replay.dataset.failed;
});
