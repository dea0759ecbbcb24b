// Works out a game's dice again, and holds its record against what this browser remembers.

import { hmac, sha256 } from "./sha256.js";

const UNBIASED_BELOW = 252;
const toHex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));

/** Returns every throw, the names of the findings, and whether all is well. */
export function check(record, memory, hasSharedDice) {
  const secret = fromHex(record.secret);
  const salts = hasSharedDice ? record.seats.map(() => "") : trueSalts(record, memory);
  const throws = recompute(record, secret, salts);
  const worked = Object.fromEntries(throws.map(({ key, dice }) => [key, dice.join("")]));

  const sealHolds = toHex(sha256(secret)) === (memory ?? record).commitment;
  const sighting = !memory ? "never-seen" : memory.sawStart ? "seen-at-start" : "seen-later";
  const saltsAgree = record.seats.every((seat, index) => seat.salt === (salts[index] ?? seat.salt));
  const sentSaltsUsed = Object.entries(memory?.salts ?? {}).map(([seat, { salt }]) => salts[seat] === salt);
  const shownAgree = Object.entries(memory?.throws ?? {}).every(([key, dice]) => worked[key] === dice);
  const diceAgree = throws.every(({ agrees }) => agrees);

  const findings = [diceAgree ? "dice-agree" : "dice-differ", sealHolds ? sighting : "secret-differs"];
  if (!saltsAgree) findings.push("salt-differs");
  else if (sentSaltsUsed.length) findings.push(sentSaltsUsed.includes(false) ? "salt-unused" : "salt-agrees");
  if (diceAgree && !shownAgree) findings.push("shown-differs");
  return { throws, findings, isFair: diceAgree && sealHolds && saltsAgree && shownAgree };
}

/** By seat: a salt that the site took from this browser, whatever the record says; else the rule's. */
function trueSalts(record, memory) {
  const salts = [];
  let opening;
  for (const { type, seat, by } of record.moves) {
    if (type !== "roll" || seat in salts) continue;
    const isBot = record.seats[seat].bot !== null || by === "bot";
    const sent = memory?.salts[seat];
    if (sent?.wasAccepted) salts[seat] = sent.salt;
    else salts[seat] = isBot ? (opening ?? "") : record.seats[seat].salt;
    opening ??= salts[seat];
  }
  return salts;
}

function recompute(record, secret, salts) {
  const throws = [];
  const turns = record.seats.map(() => Object.keys(record.opening ?? {}).length);
  let current = { dice: [], count: 0 };
  let beforeScore = current;
  for (const move of record.moves) {
    const { type, seat } = move;
    if (type === "score") {
      turns[seat] += 1;
      [beforeScore, current] = [current, { dice: [], count: 0 }];
    } else if (type === "take_back") {
      turns[seat] -= 1;
      current = beforeScore;
    } else if (type === "roll") {
      const key = `${seat}:${turns[seat]}:${current.count}`;
      let thrown = 0;
      const dice = move.dice.map((_, position) =>
        move.keep.includes(position)
          ? current.dice[position]
          : die(secret, `${salts[seat]}:${key}:${thrown++}`),
      );
      const agrees = dice.join() === move.dice.join();
      throws.push({ key, seat, turn: turns[seat], keep: move.keep, dice, thrown, agrees });
      current = { dice, count: current.count + 1 };
    }
  }
  return throws;
}

function die(secret, message) {
  for (let digest = hmac(secret, new TextEncoder().encode(message)); ; digest = sha256(digest)) {
    const byte = digest.find((value) => value < UNBIASED_BELOW);
    if (byte !== undefined) return (byte % 6) + 1;
  }
}
