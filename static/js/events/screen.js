// The big screen: lanes glide to their new places, and the screen stays on.

const GLIDE = { duration: 1100, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const POP = { duration: 450, easing: "cubic-bezier(0.3, 1.6, 0.6, 1)" };

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const problem = document.getElementById("screen-problem");
const screen = () => document.getElementById("screen");
const keyed = () => [...screen().querySelectorAll("[data-key]")];

let before = new Map();
let sceneBefore;

document.addEventListener("htmx:beforeSwap", () => {
  sceneBefore = screen().dataset.scene;
  before = new Map(keyed().map((item) => [item.dataset.key, measure(item)]));
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "screen") return;
  const isSameScene = screen().dataset.scene === sceneBefore;
  screen().classList.toggle("is-redrawn", isSameScene);
  if (isSameScene && !calm.matches) keyed().forEach(glide);
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
  const isStep = requestConfig.verb === "post";
  const isRefused = xhr.status >= 400 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (xhr.status === 0) problem.textContent = problem.dataset.offline;
  else if (isRefused) problem.textContent = xhr.responseText;
  else if (isStep || xhr.status === 200 || problem.textContent === problem.dataset.offline) problem.textContent = "";
  if (isStep && !isRefused) htmx.trigger(screen(), "news");
});

document.addEventListener("tick", ({ target }) => {
  if (!calm.matches) target.closest(".screen-count")?.animate({ rotate: ["-24deg", "-5deg"], scale: [0.8, 1] }, POP);
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "full-screen") return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});

// A browser takes the lock away whenever the page is hidden, and grants it only over HTTPS.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => null);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

function measure(item) {
  const { left, top } = item.getBoundingClientRect();
  return { left, top, bar: item.querySelector("[data-bar]")?.getAttribute("width") };
}

function glide(item) {
  const [was, is] = [before.get(item.dataset.key), measure(item)];
  if (!was) return item.animate({ opacity: [0, 1], scale: [0.7, 1] }, POP);
  item.animate({ translate: [`${was.left - is.left}px ${was.top - is.top}px`, "0 0"] }, GLIDE);
  item.querySelector("[data-bar]")?.animate({ width: [was.bar, is.bar] }, GLIDE);
}
