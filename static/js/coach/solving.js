// Follows a solve, and sends a "solved" event up the page when the table has come.

const POLL_MS = 1500;
const POLL_TIMEOUT_MS = 5000;
const NEWS_MS = 6000;

class SolvingNotice extends HTMLElement {
  #timer;

  connectedCallback() {
    this.querySelector("button").addEventListener("click", () => this.remove());
    if (this.dataset.url) this.#pollLater();
    // Only at a table is it in the way of something.
    this.querySelector("button").hidden = !this.matches(".topbar > *");
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #pollLater() {
    this.#timer = setTimeout(() => this.#poll(), POLL_MS);
  }

  async #poll() {
    const answer = document.hidden ? null : await this.#ask();
    if (!this.isConnected) return;
    if (answer?.outlook === "solved") return this.#finish();
    if (answer) this.#show(answer.percent === null ? "waiting" : "solving", answer.percent ?? 0);
    this.#pollLater();
  }

  /** Null if the site didn't answer. */
  async #ask() {
    try {
      const response = await fetch(this.dataset.url, { signal: AbortSignal.timeout(POLL_TIMEOUT_MS) });
      return response.ok ? await response.json() : null;
    } catch {
      return null;
    }
  }

  #show(state, percent) {
    // It never shrinks, or the boxes below would move under a finger.
    this.style.minHeight = `${this.offsetHeight}px`;
    for (const part of this.querySelectorAll("[data-state]")) part.hidden = !part.dataset.state.includes(state);
    this.querySelector("progress").value = percent;
  }

  #finish() {
    this.#show("solved", 100);
    if ("reload" in this.dataset) location.reload();
    else this.dispatchEvent(new Event("solved", { bubbles: true }));
    // On a phone it covers the table's title, which opens the house rules.
    if (this.matches(".topbar > *")) this.#timer = setTimeout(() => this.remove(), NEWS_MS);
  }
}

customElements.define("solving-notice", SolvingNotice);
