// Counts down from the server's figure, whatever the device's clock says, and then begins the round.

const TICK_MS = 100;

let ticking;
let starting;

htmx.onLoad((part) => {
  if (part.id === "event-standings") return;
  clearInterval(ticking);
  clearTimeout(starting);
  const timer = document.querySelector("[data-seconds]");
  if (timer) countDown(timer);
  else begin();
});

function countDown(timer) {
  const end = Date.now() + Number(timer.dataset.milliseconds);
  ticking = setInterval(() => {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    if (timer.textContent !== String(left)) {
      timer.textContent = left;
      timer.dispatchEvent(new Event("tick", { bubbles: true }));
    }
    if (left) return;
    clearInterval(ticking);
    htmx.trigger(timer, "news");
    begin();
  }, TICK_MS);
}

function begin() {
  const form = document.querySelector("[data-follows]");
  if (!form) return;
  form.hidden = false;
  // The cue has done its work, and more of it would put the start off.
  form.closest("[data-polls]").addEventListener("htmx:beforeRequest", (event) => event.preventDefault());
  form.addEventListener("submit", () => clearTimeout(starting));
  starting = setTimeout(() => form.requestSubmit(), Math.random() * form.dataset.follows);
}
