// A double tap, or a key that is held, must never answer a question that has yet to be read.

const DOUBLE_MS = 450;
const NEAR = 40; // pixels

let last = { at: -Infinity };
let answeredAt = -Infinity;

/** Call when a move is sent: the same key straight afterwards is taken for a slip. */
export const noteAnswer = () => (answeredAt = performance.now());

function isSecondTap(event) {
  const [before, control] = [last, event.target.closest("button, a, summary, dialog")];
  last = { at: event.timeStamp, x: event.clientX, y: event.clientY, control };
  const close = Math.hypot(last.x - before.x, last.y - before.y) < NEAR;
  const quick = close && last.at - before.at < DOUBLE_MS;
  // The same button is meant twice, as in a replay. One that has taken its place is not.
  return quick && Boolean(before.control) && !before.control.isConnected;
}

function onClick(event) {
  if (!event.isTrusted || event.target.closest(".racing")) return;
  const byKey = event.detail === 0 && !event.pointerType;
  const slipped = byKey ? performance.now() - answeredAt < DOUBLE_MS : isSecondTap(event);
  if (!slipped) return;
  event.preventDefault();
  event.stopPropagation();
}

function onKey(event) {
  const presses = event.key === "Enter" || (event.key === " " && event.target.matches("button"));
  if (event.repeat && presses) event.preventDefault();
}

export function forgiveSlips() {
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
