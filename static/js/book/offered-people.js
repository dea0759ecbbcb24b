// A tap on a name from the book seats that person in the first empty field, and another unseats them.

const group = document.querySelector(".offered-people");
const form = group.closest("form");
const buttons = [...group.querySelectorAll("button")];

const plain = (name) => name.trim().normalize("NFKC").toLowerCase();
const fields = () => [...form.querySelectorAll('[list="people"]')].filter((field) => field.offsetParent);
const seatOf = (name) => fields().find((field) => plain(field.value) === plain(name));

function mark() {
  for (const button of buttons) {
    const isSeated = Boolean(seatOf(button.value));
    button.setAttribute("aria-pressed", isSeated);
    button.disabled = !isSeated && !seatOf("");
  }
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const own = seatOf(button.value);
    (own ?? seatOf("")).value = own ? "" : button.value;
    mark();
  });
}
form.addEventListener("input", mark);
addEventListener("pageshow", mark);
mark();
