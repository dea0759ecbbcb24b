// Spares the editor some taps. The form does all of this without a script, by its buttons.

const POLL_MS = 2000;
const form = document.getElementById("plan");

function fitPreview(frame) {
  const fit = () => {
    const body = frame.contentDocument.body;
    if (body?.offsetHeight) frame.style.height = `${body.offsetHeight}px`;
  };
  frame.addEventListener("load", fit);
  addEventListener("resize", fit);
  fit();
}

function showAgainOnChange(name, anchor) {
  form.elements[name]?.addEventListener("change", () => {
    const button = document.getElementById("show-again");
    button.formAction = anchor;
    button.click();
  });
}

// For the plan as it was shown, whatever has been typed since.
async function awaitForecast() {
  const body = new URLSearchParams(new FormData(form));
  body.set("act", "preview");
  body.delete("once");
  const shown = document.getElementById("forecast");
  while (shown?.hasAttribute("data-waiting")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (document.hidden) continue;
    const answer = await fetch(location.href, { method: "POST", body }).then((response) => response.text(), () => "");
    const fresh = new DOMParser().parseFromString(answer, "text/html").getElementById("forecast");
    if (!fresh) return; // Its button still works.
    if (fresh.innerHTML !== shown.innerHTML) shown.replaceChildren(...fresh.childNodes);
    shown.toggleAttribute("data-waiting", fresh.hasAttribute("data-waiting"));
  }
}

if (form) {
  form.querySelectorAll("iframe").forEach(fitPreview);
  showAgainOnChange("sheet", "#game");
  showAgainOnChange("preview_language", "#preview");
  awaitForecast();
}
