// Where everything lies: the others across the table, shared zones in the middle, your own near you.

import { hueOf } from "./cards.js";
import { h, words } from "./dom.js";
import { drawZones } from "./families.js";
import { drawHoldings, drawSupply } from "./resources.js";
import { drawZone } from "./zones.js";

export function drawLayout(scene) {
  const { view, game } = scene;
  const seats = view.names.map((_, step) => ((view.seat ?? -1) + 1 + step) % view.names.length);
  const others = seats.filter((seat) => seat !== view.seat);
  const owned = (seat) => view.zones.filter((zone) => zone.per === "player" && zone.owner === seat);
  const hand = owned(view.seat).find((zone) => zone.layout === "hand" && !zone.family);
  const withHosts = (zone) => zone.name === game.attached && zone.cards.every((card) => card.host);
  const shared = view.zones.filter((zone) => zone.per !== "player" && !withHosts(zone));
  return {
    far: [
      h(
        ".others",
        { "data-count": others.length },
        others.map((seat) => drawPlayer(seat, owned(seat), scene)),
      ),
      h(
        ".middle",
        {},
        drawFacts(scene.standing.facts),
        drawSupply(scene),
        drawZones(shared, scene),
      ),
      view.seat !== null &&
        drawPlayer(
          view.seat,
          owned(view.seat).filter((zone) => zone !== hand),
          scene,
        ),
    ],
    near: hand ? drawZone(hand, scene, { near: true }) : null,
  };
}

export function drawToken(name, seat) {
  return h(
    "span.token",
    { "aria-hidden": "true", "--hue": hueOf(seat) },
    [...name][0].toUpperCase(),
  );
}

function drawPlayer(seat, zones, scene) {
  const { view } = scene;
  const { roles, facts } = scene.standing.seats[seat];
  const mine = seat === view.seat;
  const occupant = scene.seats?.[seat];
  const notes = [
    mine && "you",
    ...roles,
    occupant?.stand_in && `played by ${occupant.stand_in}`,
    occupant && !occupant.bot_plays && !occupant.here && "away",
    view.result?.winners.includes(seat) && "winner",
  ];
  // Where room is short, cards that show only their backs are counted and not drawn.
  const crowded = scene.cramped || (view.names.length > 3 && zones.some(spreads));
  const counted = crowded ? zones.filter((zone) => isOnlyACount(zone, scene)) : [];
  const counts = counted.filter(({ cards }) => cards.length).map((z) => [z.title, z.cards.length]);
  zones = zones.filter((zone) => !counted.includes(zone));
  const waiting = view.waiting.includes(seat);
  const plate = h(
    "header.plate",
    {},
    drawToken(view.names[seat], seat),
    h("h2", {}, h("bdi", {}, view.names[seat]), h("small", {}, notes.filter(Boolean).join(" · "))),
    waiting && h("span.thinking", { role: "img", "aria-label": "to move" }),
  );
  const element = h(
    `section.player.${mine ? "mine" : "other"}`,
    {},
    h(".who", {}, plate, drawHoldings(seat, scene), drawFacts([...facts, ...counts])),
    zones.length > 0 && drawZones(zones, scene),
  );
  element.classList.toggle(
    "slim",
    zones.every((zone) => !spreads(zone) || (scene.cramped && !zone.family && !zone.cards.length)),
  );
  element.classList.toggle("broad", Boolean(element.querySelector(".family, .map")));
  element.classList.toggle("waiting", waiting);
  element.classList.toggle("out", view.out.includes(seat));
  return element;
}

const spreads = ({ layout, cards, family }) =>
  family || (layout !== "pile" && (layout !== "hand" || cards.some((card) => card?.face)));

function isOnlyACount(zone, scene) {
  const isHere = (place) => place?.[0] === zone.name && place[1] === zone.owner;
  const wanted = scene.moves.some(({ target, pile }) => isHere(target) || isHere(pile));
  const blank = zone.cards.every((card) => card && !card.face && !card.marks);
  return blank && !wanted && !zone.family && (zone.layout === "hand" || zone.layout === "pile");
}

/** Each is a label, a value, and whether it is a resource, which has a counter of its own. */
function drawFacts(facts) {
  const chips = facts
    .filter(([, , isResource]) => !isResource)
    .map(([label, value]) => h("li", {}, words(label), value ? [" ", h("b", {}, value)] : null));
  return chips.length > 0 && h("ul.facts", {}, chips);
}
