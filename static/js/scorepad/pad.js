// Keeps a pad current, and says so when the site can't be reached.

import { heedRequest, restMs } from "../patience.js";

export const byId = (id) => document.getElementById(id);
export const stage = byId("stage");

let restore = () => {};
let followedName = null;
let withdrawComplaint = null;

const isPoll = ({ detail }) => detail.requestConfig.elt.id === "poll";
const nameOn = (tab) => tab.closest(".tab").querySelector(".tab-name").textContent;
const holdsPad = (xhr) => xhr.responseText.includes('id="pad"');

stage.addEventListener("htmx:beforeRequest", (event) => {
  // Under an open panel, a poll only finds out whether the site answers again.
  const isIdle = byId("entry") && !withdrawComplaint && !byId("offline").textContent;
  if (isPoll(event) && (document.hidden || isIdle || restMs())) event.preventDefault();
});

stage.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = event;
  byId("offline").textContent = heedRequest(detail.xhr) ? byId("offline").dataset.busy : "";
  if (!detail.isError || holdsPad(detail.xhr)) withdrawComplaint?.();
  // A refusal carries the pad too.
  detail.shouldSwap = holdsPad(detail.xhr) && !(isPoll(event) && byId("entry"));
  if (detail.shouldSwap) {
    detail.isError = false;
    restore = rememberView();
  }
});

stage.addEventListener("htmx:afterSwap", () => restore());

stage.addEventListener("htmx:responseError", (event) => {
  // The top bar says it, and whose turn it is stays in sight.
  if (isPoll(event) && restMs()) return;
  const { xhr } = event.detail;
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
  if (target.name === "shown" && !byId("open-form")) followedName = nameOn(target);
});

function rememberView() {
  const scrolled = byId("sheet").scrollTop;
  const said = byId("line").textContent;
  const hadFocus = byId("pad").contains(document.activeElement);
  return () => {
    byId("sheet").scrollTop = scrolled;
    // By name, since players may have changed places or left.
    const followed = [...stage.querySelectorAll("[name=shown]")].find((tab) => nameOn(tab) === followedName);
    if (followed) followed.checked = true;
    if (byId("entry")) return;
    if (byId("line").textContent !== said) byId("announcer").textContent = byId("line").textContent;
    if (hadFocus && !byId("pad").contains(document.activeElement)) byId("sheet").focus();
  };
}

function complain(text) {
  withdrawComplaint?.();
  const place = byId("entry-problem") ?? byId("line");
  const said = [...place.childNodes];
  place.textContent = text;
  withdrawComplaint = () => {
    place.replaceChildren(...said);
    withdrawComplaint = null;
  };
}
