// Copy and Share buttons. `data-copy` or `data-share` names the field that holds the text.
//   <button data-copy="link" data-done="Copied">   <button data-share="link" data-text="Come!">
// With `data-text` the field is shared as an address, and without it as plain text.

const DONE_MS = 2000;

document.documentElement.classList.toggle("can-share", Boolean(navigator.share));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (button?.dataset.copy) copyFor(button);
  else if (button) shareFor(button);
});

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on a home network is no secure context, and has only the old way.
    const focused = document.activeElement;
    const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    holder.className = "visually-hidden";
    holder.style.cssText = "position: fixed; top: 0";
    // Safari leaves the focus on the body when a button is tapped, and iOS needs the range.
    (focused.closest("[popover]") ?? document.body).append(holder);
    holder.select();
    holder.setSelectionRange(0, text.length);
    const isCopied = document.execCommand("copy");
    holder.remove();
    focused.focus({ preventScroll: true });
    return isCopied;
  }
}

async function copyFor(button) {
  if (!(await copy(textOf(button.dataset.copy)))) return;
  button.dataset.label ??= button.textContent;
  button.ariaLive = "polite";
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), DONE_MS);
}

function shareFor({ dataset }) {
  const content = textOf(dataset.share);
  const message = dataset.text ? { text: dataset.text, url: content } : { text: content };
  // It rejects when the player closes the share sheet, which is no error.
  navigator.share(message).catch(() => {});
}

function textOf(id) {
  const field = document.getElementById(id);
  return field.value ?? field.textContent;
}
