// Says that a clip is too large before it is sent, when the form's other fields are still there.

document.addEventListener("change", ({ target }) => {
  const { maxBytes, tooLarge } = target.dataset;
  if (!maxBytes) return;
  target.setCustomValidity(target.files[0]?.size > Number(maxBytes) ? tooLarge : "");
  target.reportValidity();
});
