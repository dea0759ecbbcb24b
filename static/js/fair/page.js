// Shows the result of the check.

import { check } from "./check.js";
import { recall } from "./memory.js";

const read = (id) => JSON.parse(document.getElementById(id).textContent);
const record = read("record");
const gameId = location.pathname.split("/").at(-3);
const { throws, findings, isFair } = check(record, recall(gameId), read("shared-dice"));

for (const name of [isFair ? "fair" : "unfair", ...findings]) {
  document.querySelector(`[data-when="${name}"]`).hidden = false;
}
document.getElementById("dice-count").textContent = throws.reduce((sum, { thrown }) => sum + thrown, 0);

const list = document.getElementById("throws");
for (const { seat, turn, keep, dice, agrees } of throws) {
  const row = list.insertRow();
  row.classList.toggle("is-bad", !agrees);
  row.insertCell().textContent = turn + 1;
  row.insertCell().textContent = record.seats[seat].name;
  row.insertCell().append(...dice.map((face, position) => picture(face, keep.includes(position))));
  row.insertCell().textContent = agrees ? list.dataset.yes : list.dataset.no;
}

function picture(face, wasKept) {
  const die = document.createElement("span");
  die.className = wasKept ? "die is-spare" : "die";
  die.dataset.face = face;
  die.role = "img";
  die.ariaLabel = face;
  return die;
}
