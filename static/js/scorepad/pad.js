// Keeps a pad current, and says so when the site can't be reached.

export const byId = (id) => document.getElementById(id);
export const stage = byId("stage");

let restore = () => {};
let followedTab = null;

const isPoll = ({ detail }) => detail.requestConfig.elt.id === "poll";
const holdsPad = (xhr) => xhr.responseText.includes('id="pad"');

stage.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event) && (document.hidden || byId("entry"))) event.preventDefault();
});

stage.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = event;
  byId("offline").textContent = "";
  // A refusal carries the pad too.
  detail.shouldSwap = holdsPad(detail.xhr);
  if (detail.shouldSwap) {
    detail.isError = false;
    restore = rememberView();
  }
});

stage.addEventListener("htmx:afterSwap", () => restore());

stage.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isReason = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  complain(isReason ? xhr.responseText : stage.dataset.unreachable);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  stage.addEventListener(failure, (event) => {
    byId("offline").textContent = byId("offline").dataset.text;
    // The panel covers the top bar. A tap on its score can simply be repeated.
    if (!isPoll(event) && byId("entry")) complain(stage.dataset.unreachable);
  });
}

// The keeper is always shown whoever is next. A follower stays with the sheet that they chose.
stage.addEventListener("change", ({ target }) => {
  if (target.name === "shown" && !byId("open-form")) followedTab = target.id;
});

function rememberView() {
  const scrolled = byId("sheet").scrollTop;
  const said = byId("line").textContent;
  const hadFocus = byId("pad").contains(document.activeElement);
  return () => {
    byId("sheet").scrollTop = scrolled;
    if (followedTab) byId(followedTab).checked = true;
    if (byId("entry")) return;
    if (byId("line").textContent !== said) byId("announcer").textContent = byId("line").textContent;
    if (hadFocus && !byId("pad").contains(document.activeElement)) byId("sheet").focus();
  };
}

function complain(text) {
  (byId("entry-problem") ?? byId("line")).textContent = text;
}
