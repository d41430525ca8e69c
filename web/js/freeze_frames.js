// The table between two views, worked out from the log. The rules sweep a trick away in the same
// instant as its last card is played, and people need a moment to see it.

import { placeOf } from "./places.js";

/** How many of these entries happen before something that they laid out is cleared away, or 0. */
export function beforeClearing(view, entries) {
  const laidOut = new Set(
    view.zones
      .filter((zone) => zone.layout === "row")
      .map((zone) => placeOf(zone.name, zone.owner)),
  );
  const fresh = new Set();
  for (const [index, entry] of entries.entries()) {
    const items = entry.cards ?? [];
    if (items.some((item) => item.to && fresh.has(placeOf(...item.from)))) return index;
    for (const item of items.filter(({ face }) => face)) {
      if (entry.event === "revealed") fresh.add(placeOf(...item.from));
      else if (item.to && laidOut.has(placeOf(...item.to))) fresh.add(placeOf(...item.to));
    }
  }
  return 0;
}

/** The view after these entries, with nobody to move. */
export function applied(view, entries) {
  const zones = structuredClone(view.zones);
  const zoneAt = (place) =>
    zones.find((zone) => placeOf(zone.name, zone.owner) === placeOf(...place)) ?? { cards: [] };
  const hosts = zones
    .flatMap((zone) => zone.cards.filter((card) => card?.host))
    .map((card) => [card, zoneAt(card.host).cards[card.host[2]]]);
  for (const entry of entries.filter(({ event }) => event === "moved" || event === "revealed")) {
    for (const item of entry.cards) {
      const from = zoneAt(item.from);
      const at = find(from.cards, item);
      if (item.to) put(zoneAt(item.to), item, at >= 0 ? lift(from, at) : null);
      else if (at >= 0) Object.assign(from.cards[at], { face: item.face, face_up: true });
    }
  }
  for (const [card, host] of hosts) {
    const zone = zones.find(({ cards }) => cards.includes(host));
    card.host = zone && [zone.name, zone.owner, zone.cards.indexOf(host)];
  }
  return { ...view, zones, waiting: [], decision: null, prompt: "" };
}

/** On a grid, the other cards stay on their squares. */
const lift = (zone, at) =>
  (zone.grid ? zone.cards.splice(at, 1, null) : zone.cards.splice(at, 1))[0];

/** `old` is the card as it lay before. It is used again, so that its attachments can find it. */
function put({ cards, grid }, item, old) {
  const seen = item.face && (grid || !cards.length || cards.some((card) => card?.face));
  const now = seen
    ? { face: item.face, face_up: true }
    : { face: undefined, face_up: false, marks: undefined };
  const card = Object.assign(old && !old.host ? old : {}, now);
  cards.splice(item.to[2] ?? cards.length, grid ? 1 : 0, card);
}

function find(cards, item) {
  const slot = item.from[2];
  if (cards[slot] && (!cards[slot].face || cards[slot].face === item.face)) return slot;
  const same = cards.findLastIndex((card) => card && card.face === item.face);
  return same >= 0 ? same : cards.findLastIndex((card) => card && !card.face);
}
