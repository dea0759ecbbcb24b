// Keeps each form's `once` field true: the same for a second try, and new for a new wish.
// The site answers a form that it has seen before as it did then.

/** By address, for htmx requests that have had no answer yet. */
const unanswered = new Map();

const newToken = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// Someone who comes Back to a form and sends it again wants it done again.
addEventListener("pageshow", () => {
  unanswered.clear();
  for (const field of document.querySelectorAll("input[name=once]")) field.value = newToken();
});

document.addEventListener("htmx:configRequest", ({ detail: { verb, path, parameters } }) => {
  if (verb !== "post") return;
  if (!unanswered.has(path)) unanswered.set(path, newToken());
  parameters.once = unanswered.get(path);
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  // A proxy's 502 or 504 doesn't say whether the site did it.
  xhr.addEventListener("load", () => xhr.status < 500 && unanswered.delete(requestConfig.path));
});
