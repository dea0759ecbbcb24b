// What this browser remembers of its latest games. Storage may be full or forbidden.

const PREFIX = "yatzy:game:";
const GAMES_KEPT = 300;

export function recall(gameId) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + gameId));
  } catch {
    return null;
  }
}

export function remember(gameId, memory) {
  try {
    if (!recall(gameId)) forgetOldest();
    localStorage.setItem(PREFIX + gameId, JSON.stringify({ ...memory, at: Date.now() }));
  } catch {
    // The check then says that this browser saw no commitment.
  }
}

function forgetOldest() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const games = keys.map((key) => ({ key, at: recall(key.slice(PREFIX.length))?.at ?? 0 }));
  games.sort((a, b) => b.at - a.at);
  for (const { key } of games.slice(GAMES_KEPT - 1)) localStorage.removeItem(key);
}
