// The one gate through which every table reaches the page: answers, pushes and polls alike.

import { stillTumbling, tumble } from "./dice.js";

export const stage = document.getElementById("stage");
export const byId = (id) => document.getElementById(id);
export const setting = (name) => byId("preferences").elements[name].checked;

/** What the server says about the table on the page. */
export let facts = factsOf(byId("table"));

const listeners = [];
let waiting = null;
let pickedSeat = null;

/** Calls back with the new facts and the old ones, which are null when the page has just loaded. */
export function onShown(listener) {
  listeners.push(listener);
}

export function begin() {
  for (const listener of listeners) listener(facts, null);
}

export const newestVersion = () => (waiting?.facts ?? facts).version;
export const isHoldingBack = () => waiting !== null;

/** Show a table unless it is out of date, and return its facts. */
export function offer(html, { isAnswer = false, isRefresh = false } = {}) {
  const table = new DOMParser().parseFromString(html, "text/html").getElementById("table");
  const offered = factsOf(table);
  const newest = newestVersion();
  // An answer of the same version may still have something to say, such as a question.
  const isPushedAlready = offered.version === newest && newest > versionAtRequest;
  const hasNews = isAnswer && offered.version === newest && (offered.isNotice || !isPushedAlready);
  // Players come and go within one version, until the clock starts.
  const hasComeOrGone = offered.version === newest && facts.awaited && offered.awaited !== facts.awaited;
  if (offered.version > newest || hasNews || hasComeOrGone || (isRefresh && offered.version === newest)) {
    waiting = { html, facts: offered };
    showWhenDiceLand();
  }
  return offered;
}

let versionAtRequest = -1;
stage.addEventListener("htmx:beforeRequest", () => (versionAtRequest = facts.version));

stage.addEventListener("change", ({ target }) => {
  if (target.name === "shown") pickedSeat = target.value;
});

function showWhenDiceLand() {
  const delay = stillTumbling();
  if (delay > 0) setTimeout(showWhenDiceLand, delay);
  else if (waiting) show(waiting);
}

function show({ html, facts: next }) {
  const previous = facts;
  const restore = rememberChoices(next);
  const wasTumbling = stage.querySelector(".is-tumbling") !== null;
  waiting = null;
  facts = next;
  htmx.swap("#table", html, { swapStyle: "outerHTML", settleDelay: 0 });
  restore();
  if (next.throw && next.throw !== previous.throw && !wasTumbling && !next.mayMove) {
    tumble({ landsAsShown: true });
  }
  for (const listener of listeners) listener(next, previous);
}

/** What the player has set up on the page, and a swap would lose. */
function rememberChoices(next) {
  const isSameThrow = next.mayMove && facts.mayMove && next.throw === facts.throw;
  const kept = [...stage.querySelectorAll("[name=keep]")].map((die) => [die.id, die.checked]);
  const hadFocus = byId("table").contains(document.activeElement);
  const scrolled = byId("sheet")?.scrollTop ?? 0;
  // Another player's sheet stays up, until there is something to do on one's own.
  if ((next.mayMove && !isSameThrow) || next.status !== facts.status) pickedSeat = null;

  return () => {
    if (isSameThrow) for (const [id, isKept] of kept) byId(id).checked = isKept;
    if (byId(`tab-${pickedSeat}`)) byId(`tab-${pickedSeat}`).checked = true;
    if (byId("sheet")) byId("sheet").scrollTop = scrolled;
    stage.querySelector(".may-move .is-next")?.scrollIntoView({ block: "nearest" });
    // htmx has restored the focus, if its element is still there.
    if (hadFocus && !byId("table").contains(document.activeElement)) {
      (byId("roll") ?? byId("line")).focus({ preventScroll: true });
    }
  };
}

function factsOf(table) {
  return JSON.parse(table.dataset.facts);
}
