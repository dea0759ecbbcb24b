// A busy site says how long to leave it alone. Polls wait that long. A player's own taps never do.

const LONGEST_SECONDS = 60;

let restsUntil = 0;

export const restMs = () => Math.max(0, restsUntil - performance.now());

/** Takes note of an answer, and says whether it asked for a rest. */
export function heed(status, retryAfter) {
  const seconds = Math.min(Number(retryAfter), LONGEST_SECONDS);
  const isBusy = status === 503 && seconds > 0;
  // Up to half as long again, so that pages refused together don't come back together.
  if (isBusy) restsUntil = performance.now() + seconds * 1000 * (1 + Math.random() / 2);
  else if (status >= 200 && status < 300) restsUntil = 0;
  return isBusy;
}

export const heedRequest = (xhr) => heed(xhr.status, xhr.getResponseHeader("Retry-After"));
