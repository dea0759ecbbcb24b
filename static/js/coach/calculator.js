// Tapping dice in, and asking after every tap. The form is the truth, and the address follows it.

const byId = (id) => document.getElementById(id);
const form = byId("position");
const field = byId("dice");
const slots = [...byId("slots").children];

const WAYS_TO_TYPE_A_DIE = ["123456", "١٢٣٤٥٦", "۱۲۳۴۵۶", "⚀⚁⚂⚃⚄⚅"].join("");
const faceOf = (letter) => (WAYS_TO_TYPE_A_DIE.indexOf(letter) % 6) + 1;
const dice = () => [...field.value.normalize("NFKC")].map(faceOf).filter(Boolean);
const query = () => `?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`;

let asked = "";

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
  // At once, so that nothing is lost if the answer never comes.
  history.replaceState(null, "", query());
  htmx.trigger(form, "entered");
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
document.addEventListener("solved", ask);
form.addEventListener("htmx:beforeRequest", () => (asked = query()));

// An impossible position is a 400 that explains itself.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 400) Object.assign(detail, { shouldSwap: true, isError: false });
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  byId("unreachable").hidden = true;
  if (asked !== query()) return;
  // htmx's own history is switched off on this site.
  history.replaceState(null, "", detail.xhr.getResponseHeader("HX-Replace-Url"));
  byId("answer").classList.remove("is-stale");
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, () => (byId("unreachable").hidden = false));
}

form.addEventListener("submit", (event) => {
  // Another sheet is another page.
  if (event.submitter?.name === "to") return;
  event.preventDefault();
  ask();
  byId("answer").scrollIntoView({ block: "nearest" });
});

if (matchMedia("(min-width: 60rem)").matches) byId("boxes").open = true;
showDice();
