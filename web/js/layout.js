// Where everything lies: the others across the table, shared zones in the middle, your own near you.

import { hueOf, valueText } from "./cards.js";
import { h, words } from "./dom.js";
import { drawZones } from "./families.js";
import { drawHoldings, drawSupply, isResource } from "./resources.js";
import { drawZone } from "./zones.js";

export function drawLayout(scene) {
  const { view, game } = scene;
  const seats = view.names.map((_, step) => ((view.seat ?? -1) + 1 + step) % view.names.length);
  const others = seats.filter((seat) => seat !== view.seat);
  const owned = (seat) => view.zones.filter((zone) => zone.per === "player" && zone.owner === seat);
  const hand = owned(view.seat).find((zone) => zone.layout === "hand" && !zone.family);
  const withHosts = (zone) => zone.name === game.attached && zone.cards.every((card) => card.host);
  const shared = view.zones.filter((zone) => zone.per !== "player" && !withHosts(zone));
  const facts = Object.entries(view.variables).filter(([, value]) => !Array.isArray(value));
  return {
    far: [
      h(
        ".others",
        { "data-count": others.length },
        others.map((seat) => drawPlayer(seat, owned(seat), scene)),
      ),
      h(".middle", {}, drawFacts(facts, scene), drawSupply(scene), drawZones(shared, scene)),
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
  const { view, game } = scene;
  const mine = seat === view.seat;
  const occupant = scene.seats?.[seat];
  const teams = game.teams_for[view.names.length];
  const notes = [
    mine && "you",
    teams > 1 && teams < view.names.length && `team ${(seat % teams) + 1}`,
    view.out.includes(seat) && "out",
    occupant && !occupant.bot && !occupant.here && "away",
    view.result?.winners.includes(seat) && "winner",
  ];
  const facts = Object.entries(view.variables)
    .filter(([, value]) => Array.isArray(value))
    .map(([name, values]) => [name, values[seat]]);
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
    h(".who", {}, plate, drawHoldings(seat, scene), drawFacts(facts, scene)),
    zones.length > 0 && drawZones(zones, scene),
  );
  element.classList.toggle(
    "slim",
    zones.every((zone) => !spreads(zone)),
  );
  element.classList.toggle("broad", Boolean(element.querySelector(".family, .map")));
  element.classList.toggle("waiting", waiting);
  element.classList.toggle("out", view.out.includes(seat));
  return element;
}

const spreads = ({ layout, cards, family }) =>
  family || (layout !== "pile" && (layout !== "hand" || cards.some((card) => card?.face)));

function drawFacts(facts, scene) {
  const chips = facts.flatMap(([name, value]) => {
    const text = valueText(name, value, scene);
    return text === null || isResource(name, scene.game)
      ? []
      : h("li", {}, words(name), text ? [" ", h("b", {}, text)] : null);
  });
  return chips.length > 0 && h("ul.facts", {}, chips);
}
