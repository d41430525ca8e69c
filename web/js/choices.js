// Under the question: the moves that point at nothing, and the buttons that send or undo picks.

import { button, h, select } from "./dom.js";

const MOST_BUTTONS = 18;

/** `hand` can `pick(move)`, `takeBack()` and `confirm()`. */
export function drawChoices(scene, hand) {
  const { view, moves, seats, picks, hint } = scene;
  const kind = view.decision?.kind;
  const together = seats.filter((occupant) => !occupant.bot).length > 1;
  if (kind === "show" && together && view.decision.seconds) return []; // it is timed for everyone
  const chosen = picks?.complete ? picks.keys.at(-1) : null;
  const isValue = (move) => move.kind !== "pass" && move.kind !== "option";
  // Once there is something to confirm, only its like can take its place.
  const alike = moves.find((move) => move.key === chosen)?.kind;
  const loose = moves.filter((move) => !move.target && (!chosen || move.kind === alike));
  const listed = loose.filter(isValue).length > MOST_BUTTONS ? loose.filter(isValue) : [];
  const draw = (move) => {
    const plain = move.kind === "pass" || (chosen && move.key !== chosen);
    const element = button(move.words, () => hand.pick(move), plain ? "" : ".main");
    if (kind === "race") element.setAttribute("aria-keyshortcuts", "P");
    if (isValue(move)) element.setAttribute("aria-pressed", move.key === chosen);
    if (move.number) element.dataset.number = move.number;
    return element;
  };
  return [
    hint && !chosen ? h("span.quiet", {}, `${hint}${loose.length ? ", or" : ""}`) : null,
    listed.length > 0 && drawList(listed, chosen, view.prompt, hand),
    loose.filter((move) => !listed.includes(move)).map(draw),
    picks?.keys.length > 0 && drawPicks(picks, hand),
  ];
}

function drawPicks({ summary, complete }, hand) {
  const back = button("Back", () => hand.takeBack(), ".back");
  back.setAttribute("aria-keyshortcuts", "Backspace");
  return h(
    ".picks",
    {},
    h("span.summary", {}, summary),
    back,
    complete && button("Confirm", () => hand.confirm(), ".main.confirm"),
  );
}

function drawList(moves, chosen, prompt, hand) {
  const list = select(
    moves.map((move) => [move.key, move.words]),
    chosen,
    { "aria-label": prompt },
  );
  moves.forEach((move, at) => move.number && (list.options[at].dataset.number = move.number));
  const choose = () => hand.pick(moves[list.selectedIndex], { sure: true });
  return [list, button("Choose", choose, ".main.choose")];
}
