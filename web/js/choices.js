// The moves that point at nothing: numbers, players, words, options and passing.

import { isDie } from "./cards.js";
import { button, capital, h, select } from "./dom.js";
import { isAt, verbOf } from "./places.js";

const MOST_BUTTONS = 18;

export function drawChoices(scene, play) {
  const { view, moves, seats } = scene;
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
  const hint = hintFor(scene);
  return [
    hint && h("span.quiet", {}, `${hint}${loose.length ? ", or" : ""}`),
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

/** What pointing would do, where the prompt may not say: "Play or Discard a card". */
function hintFor(scene) {
  const { view, moves } = scene;
  const either = (parts) => new Intl.ListFormat("en", { type: "disjunction" }).format(parts);
  const nounOf = ({ kind, target }) => {
    const zone = kind === "card" && view.zones.find((one) => isAt(target, one, target[2]));
    return zone && isDie(zone.cards[target[2]], scene) ? "die" : kind;
  };
  const verbs = (kind) =>
    [...new Set(moves.filter((move) => nounOf(move) === kind).map(verbOf))].filter(Boolean);
  const hints = ["card", "die", "square"]
    .filter((kind) => verbs(kind).length)
    .map((kind) => `${either(verbs(kind))} a ${kind}`);
  const zones = moves.filter((move) => move.kind === "zone");
  if (zones.length && zones.length < moves.length) hints.push("Point at a gold frame");
  return either(hints) || null;
}

function drawList(moves, prompt, play) {
  const list = select(
    moves.map((move, index) => [index, move.label]),
    0,
    { "aria-label": prompt },
  );
  return [list, button("Choose", () => play(moves[list.value]), ".main")];
}
