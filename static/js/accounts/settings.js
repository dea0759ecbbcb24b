// The settings page wears each choice at once, and says whether the site has it.

const form = document.getElementById("settings");
const status = document.getElementById("saving");
const saveButton = document.getElementById("save");
const SAID_FOR_MS = 2500;

/** The names of the choices that the site may not have. */
const unsaved = new Set();
let fading;

const WEAR = {
  creature(choice) {
    const { src } = choice.querySelector("img");
    for (const picture of document.querySelectorAll(":is(.own-face, .topbar) .avatar img")) picture.src = src;
  },
  colour(choice, colour) {
    for (const avatar of document.querySelectorAll(":is(#settings, .topbar) .avatar")) {
      avatar.className = avatar.className.replace(/\bin-\w+/, `in-${colour}`);
    }
  },
  theme(choice) {
    for (const dark of document.querySelectorAll("[data-dark]")) dark.setAttribute("media", choice.dataset.media);
  },
  dice_style(choice, style) {
    document.documentElement.dataset.dice = style;
  },
};

// On the way down, since each control keeps its change to itself.
form.addEventListener("change", ({ target }) => WEAR[target.name]?.(target.closest("label"), target.value), true);

form.addEventListener("htmx:afterRequest", ({ detail: { xhr, elt, requestConfig } }) => {
  const before = form.elements[`initial-${elt.name}`];
  if (xhr.status === 204) {
    unsaved.delete(elt.name);
    // Save sends only what differs from this.
    const sent = requestConfig.formData.get(elt.name);
    before.value = elt.type === "checkbox" ? (sent ? "True" : "False") : sent;
  } else {
    unsaved.add(elt.name);
    // The site may have either value, so Save must send this one whatever it is.
    before.value = elt.type === "checkbox" ? (elt.checked ? "False" : "True") : "";
  }
  const isRefusal = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  tell(isRefusal ? xhr.responseText : status.dataset[unsaved.size ? "lost" : "saved"]);
});

function tell(text) {
  const isProblem = unsaved.size > 0;
  status.textContent = text;
  status.classList.toggle("is-problem", isProblem);
  saveButton.classList.toggle("is-needed", isProblem);
  clearTimeout(fading);
  if (!isProblem) fading = setTimeout(() => (status.textContent = ""), SAID_FOR_MS);
}
