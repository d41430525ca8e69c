// Playing without a pointer.

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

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
  else if (event.key === "?") showRules();
  else if (event.key in STEPS) neighbour(root, event.key)?.focus();
  else return;
  event.preventDefault();
}

function neighbour(root, key) {
  const card = document.activeElement.closest(".card");
  if (!card) return root.querySelector(".playable") ?? root.querySelector(".card");
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  const zone = card.closest(".zone");
  const all = [
    ...(sideways ? zone.querySelectorAll(".card") : root.querySelectorAll(".zone:has(.card)")),
  ];
  const next = all.at((all.indexOf(sideways ? card : zone) + STEPS[key]) % all.length);
  return sideways ? next : (next.querySelector(".playable") ?? next.querySelector(".card"));
}

/** Call before drawing the table afresh; the result puts the focus back, or on the next thing to do. */
export function holdFocus(root) {
  const active = document.activeElement;
  const { place } = active.closest(".zone")?.dataset ?? {};
  return (newQuestion) => {
    if (
      !inUse ||
      (active.isConnected && active !== document.body) ||
      document.querySelector("dialog[open]")
    )
      return;
    const zone = [...root.querySelectorAll(".zone")].find((found) => found.dataset.place === place);
    const same =
      zone?.querySelector(`[data-slot="${active.dataset.slot}"]`) ??
      [...root.querySelectorAll(".choices button")].find(
        (found) => found.textContent === active.textContent,
      );
    const first = root.querySelector(".playable, .choices button, .choices select");
    ((newQuestion ? first : same) ?? same ?? first)?.focus({ preventScroll: true });
  };
}
