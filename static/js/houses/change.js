// The form is the truth. The sheet and the address follow it, so that a reload loses nothing.

const form = document.getElementById("options");
const unreachable = document.getElementById("unreachable");

// A number out of range is a 400 that explains itself.
form.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 400) Object.assign(detail, { shouldSwap: true, isError: false });
  unreachable.hidden = detail.shouldSwap;
  // htmx's own history is switched off on this site.
  const address = detail.xhr.getResponseHeader("HX-Replace-Url");
  if (address) history.replaceState(null, "", address);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  form.addEventListener(failure, () => (unreachable.hidden = false));
}

// The sheet is already up to date, so Enter only closes the row.
form.addEventListener("submit", (event) => {
  if (event.submitter?.id !== "show") return;
  event.preventDefault();
  const row = document.activeElement.closest("details");
  row?.removeAttribute("open");
  row?.querySelector("summary").focus();
});
