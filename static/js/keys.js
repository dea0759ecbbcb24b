// Shortcuts for any keyboard: by the sign on the key where it has ours, and otherwise by its place.

/** The number from 0 to 9, or null. A French keyboard's top row needs Shift to type one. */
export function digitOf({ key, code }) {
  const found = /^(\d)$/.exec(key) ?? /^Digit(\d)$/.exec(code);
  return found && Number(found[1]);
}

/** The Latin letter in lower case, or null. A Russian or Arabic keyboard types none. */
export function letterOf({ key, code }) {
  const found = /^[ -~]$/.test(key) ? /^([a-z])$/i.exec(key) : /^Key([A-Z])$/.exec(code);
  return found && found[1].toLowerCase();
}
