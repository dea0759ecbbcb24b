// A change of language loads the page anew. This carries over its address and what was entered.

import { recall, remember } from "./tab-memory.js";

const NEVER_KEPT = ["password", "hidden", "file"];

const isChoice = ({ type }) => type === "radio" || type === "checkbox";
const stateOf = (field) => (isChoice(field) ? "checked" : "value");
const nameOf = (field) =>
  [field.form.getAttribute("action"), field.name, isChoice(field) && field.value].join(" ");
const isUntouched = (field) =>
  isChoice(field) ? field.checked === field.defaultChecked : field.value === field.defaultValue;

const fields = () =>
  [...document.querySelectorAll("input, select, textarea")].filter(
    (field) => field.form && field.name && !NEVER_KEPT.includes(field.type),
  );

function keep(form, language) {
  // A refused form comes back with what was entered as its defaults.
  const entered = fields().filter((field) => "answersPost" in form.dataset || !isUntouched(field));
  const values = Object.fromEntries(entered.map((field) => [nameOf(field), field[stateOf(field)]]));
  remember("entered", { language, values });
}

function restore() {
  const kept = recall("entered");
  if (!kept) return;
  remember("entered", null);
  if (kept.language !== document.documentElement.lang) return;
  for (const field of fields()) {
    const value = kept.values[nameOf(field)];
    if (value === undefined || value === field[stateOf(field)]) continue;
    // A radio button is turned off by choosing another.
    if (field.type === "radio" && !value) continue;
    field[stateOf(field)] = value;
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

document.addEventListener("submit", ({ target: form, submitter }) => {
  if (!form.matches(".languages")) return;
  form.elements.next.value = location.pathname + location.search + location.hash;
  keep(form, submitter.value);
});
restore();
