// The table between two views, worked out from the log. The rules sweep a trick away in the same
// instant as its last card is played, and people need a moment to see it.

import { placeOf } from "./zones.js";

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
  const cardsAt = (place) =>
    zones.find((zone) => placeOf(zone.name, zone.owner) === placeOf(...place))?.cards ?? [];
  for (const entry of entries.filter(({ event }) => event === "moved" || event === "revealed")) {
    for (const item of entry.cards) {
      const from = cardsAt(item.from);
      const at = find(from, item);
      if (item.to) {
        if (at >= 0) from.splice(at, 1);
        const to = cardsAt(item.to);
        const seen = item.face && !(to.length && to.every((card) => !card?.face));
        to.splice(
          item.to[2] ?? to.length,
          0,
          seen ? { face: item.face, face_up: true } : { face_up: false },
        );
      } else if (at >= 0) from[at] = { ...from[at], face: item.face, face_up: true };
    }
  }
  return { ...view, zones, waiting: [], decision: null, prompt: "" };
}

function find(cards, item) {
  const slot = item.from[2];
  if (cards[slot] && (!cards[slot].face || cards[slot].face === item.face)) return slot;
  const same = cards.findLastIndex((card) => card && card.face === item.face);
  return same >= 0 ? same : cards.findLastIndex((card) => card && !card.face);
}
