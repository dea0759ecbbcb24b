// Tapping dice in, and asking as soon as there is something to ask. The text field is the truth.

const byId = (id) => document.getElementById(id);
const form = byId("position");
const field = byId("dice");
const slots = [...byId("slots").children];

const dice = () => field.value.match(/[1-6]/g) ?? [];
const isUnfinished = () => /^[1-6\s,-]+$/.test(field.value) && dice().length < slots.length;

function showDice() {
  const { label, empty } = byId("slots").dataset;
  slots.forEach((slot, index) => {
    const face = dice()[index];
    slot.firstElementChild.dataset.face = face ?? "";
    slot.ariaLabel = face ? label.replace("#", face) : empty;
  });
}

function ask() {
  showDice();
  byId("answer").classList.add("is-stale");
  byId("answer").parentElement.classList.add("is-live");
  if (!isUnfinished()) htmx.trigger(form, "entered");
}

function setDice(faces) {
  field.value = faces.join("");
  ask();
}

for (const button of byId("faces").children) {
  // With every die in, a tap starts the next throw.
  button.addEventListener("click", () => setDice([...(dice().length < slots.length ? dice() : []), button.value]));
}

slots.forEach((slot, index) => slot.addEventListener("click", () => setDice(dice().toSpliced(index, 1))));

form.addEventListener("input", ask);

// An impossible position is a 400 that explains itself.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 400) Object.assign(detail, { shouldSwap: true, isError: false });
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  // htmx's own history is switched off on this site.
  history.replaceState(null, "", detail.xhr.getResponseHeader("HX-Replace-Url"));
  byId("answer").classList.toggle("is-stale", isUnfinished() && detail.xhr.status === 200);
  byId("unreachable").hidden = true;
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => (byId("unreachable").hidden = false));
}

form.addEventListener("submit", () => byId("answer").scrollIntoView({ block: "nearest" }));

if (matchMedia("(min-width: 60rem)").matches) byId("boxes").open = true;
showDice();
