// The moves that are not cards: numbers, players, words, options and passing.

import { button, capital, h, select } from "./dom.js";
import { verbOf } from "./zones.js";

const MOST_BUTTONS = 18;

export function drawChoices({ view, moves, seats }, play) {
  const kind = view.decision?.kind;
  const together = seats.filter((occupant) => !occupant.bot).length > 1;
  if (kind === "show" && together && view.decision.seconds) return []; // it is timed for everyone
  const loose = moves.filter((move) => !move.target);
  const values = loose.filter((move) => move.kind !== "pass" && move.kind !== "option");
  const listed = values.length > MOST_BUTTONS ? values : [];
  const draw = (move) => {
    const label = view.prompt === `${move.label}?` ? "Yes" : capital(move.label);
    const element = button(label, () => play(move), move.kind === "pass" ? "" : ".main");
    if (kind === "race") element.setAttribute("aria-keyshortcuts", "P");
    return element;
  };
  const picked = kind === "sealed" ? view.decision.picks.filter(({ value }) => value !== null) : [];
  const byPlayer = values.some((move) => move.kind === "player");
  const verbs = [
    ...new Set(
      moves
        .filter((move) => move.target)
        .map(verbOf)
        .filter(Boolean),
    ),
  ];
  return [
    verbs.length > 0 &&
      h(
        "span.quiet",
        {},
        `${new Intl.ListFormat("en", { type: "disjunction" }).format(verbs)} a card${loose.length ? ", or" : ""}`,
      ),
    picked.length > 0 &&
      h(
        "span.quiet",
        {},
        `Chosen: ${picked.map(({ value }) => (byPlayer ? view.names[value] : value)).join(", ")}`,
      ),
    listed.length > 0 && drawList(listed, view.prompt, play),
    loose.filter((move) => !listed.includes(move)).map(draw),
  ];
}

function drawList(moves, prompt, play) {
  const list = select(
    moves.map((move, index) => [index, move.label]),
    0,
    { "aria-label": prompt },
  );
  return [list, button("Choose", () => play(moves[list.value]), ".main")];
}
