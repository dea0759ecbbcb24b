// A socket that comes back however it was closed. htmx's extension gives up after most codes,
// such as the 1001 of a proxy that reloads.

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 4000;

/** Returns a function that gives up on an open socket, and opens another. */
export function keepSocket(path, onMessage, onClose, longestPauseMs = LONGEST_PAUSE_MS) {
  let socket;
  let failures = 0;

  function open() {
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onmessage = ({ data }) => {
      failures = 0;
      onMessage(data);
    };
    socket.onclose = () => {
      // Spread out, so that every page doesn't come back at the same moment.
      const pause = Math.min(FIRST_PAUSE_MS * 2 ** failures++, longestPauseMs);
      setTimeout(open, pause * (0.5 + Math.random()));
      onClose();
    };
  }

  open();
  return () => {
    // A dead socket may take a minute to report that it has closed.
    socket.onmessage = socket.onclose = null;
    socket.close();
    open();
  };
}
