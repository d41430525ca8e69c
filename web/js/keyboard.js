// Playing without a pointer.

import { toast } from "./dom.js";
import { PIECES } from "./pieces.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };
const TYPING_MS = 1500; // digits this close together are one number

let typed = { text: "", at: -Infinity };
let inUse = false;
addEventListener("keydown", () => (inUse = true), true);
addEventListener("pointerdown", () => (inUse = false), true);

export function onKey(event, root, showRules) {
  const busy =
    event.target.closest("input, select, dialog") || event.ctrlKey || event.metaKey || event.altKey;
  if (busy) return;
  const shortcut = [...root.querySelectorAll("[aria-keyshortcuts]")].find(
    (element) =>
      element.getAttribute("aria-keyshortcuts").toLowerCase() === event.key.toLowerCase(),
  );
  if (shortcut) event.repeat || shortcut.click();
  else if (/^[-0-9]$/.test(event.key)) typeNumber(root, event);
  else if (event.key === "?") showRules();
  else if (event.key in STEPS) neighbour(root, event.key)?.focus();
  else return;
  event.preventDefault();
}

/** Go to the choice that is this very number. While there is none, Enter does nothing. */
function typeNumber(root, { key, timeStamp }) {
  const numbered = [...root.querySelectorAll("[data-number]")];
  if (!numbered.length) return;
  typed = { text: (timeStamp - typed.at < TYPING_MS ? typed.text : "") + key, at: timeStamp };
  const found = numbered.find(({ dataset }) => dataset.number === typed.text);
  if (found?.matches("option")) {
    found.selected = true;
    root.querySelector(".choose").focus();
  } else if (found) found.focus();
  else document.activeElement.blur();
  if (!numbered.some(({ dataset }) => dataset.number.startsWith(typed.text)))
    toast(`No choice is ${typed.text}`);
}

function neighbour(root, key) {
  const enter = (part) => part.querySelector(".playable") ?? part.querySelector(PIECES);
  const piece = document.activeElement.closest(PIECES);
  if (!piece) return enter(root);
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  const zone = piece.closest(".zone");
  const square = !sideways && squareBeyond(piece.closest(".square"), STEPS[key]);
  if (square) return square.lastElementChild;
  const all = [
    ...(sideways ? zone.querySelectorAll(PIECES) : root.querySelectorAll(`.zone:has(${PIECES})`)),
  ];
  const next = all.at((all.indexOf(sideways ? piece : zone) + STEPS[key]) % all.length);
  return sideways ? next : enter(next);
}

/** The nearest square in the same column, above or below. */
function squareBeyond(square, step) {
  if (!square) return null;
  const letters = ({ dataset }) => dataset.square.replace(/\d+$/, "");
  const all = [...square.parentElement.querySelectorAll(".square")];
  const column = all.filter((other) => letters(other) === letters(square));
  return column[column.indexOf(square) + step];
}

/** Call before drawing the table afresh; the result puts the focus back, or on the next thing to do. */
export function holdFocus(root) {
  const active = document.activeElement;
  const { in: place, slot } = active.dataset;
  return (newQuestion) => {
    if (
      !inUse ||
      (active.isConnected && active !== document.body) ||
      document.querySelector("dialog[open]")
    )
      return;
    const same =
      [...root.querySelectorAll(PIECES)].find(
        ({ dataset }) => dataset.in === place && dataset.slot === slot,
      ) ??
      [...root.querySelectorAll(".choices button")].find(
        (found) => found.textContent === active.textContent,
      );
    const first = root.querySelector(".playable, .choices button, .choices select");
    // In a gesture, the focus stays by the last pick until there is something to confirm.
    const next = root.querySelector(".confirm") ?? (same?.matches(".picked") ? same : first);
    ((newQuestion ? next : same) ?? same ?? first)?.focus({ preventScroll: true });
  };
}
