// Naming the places on the table, and finding the moves that point at them.

import { words } from "./dom.js";

export const WHOLE_ZONE = -1; // in place of a slot

export const placeOf = (name, owner) => `${name}/${owner ?? ""}`;

export const nameOf = (seat, view) => (seat === view.seat ? "You" : view.names[seat]);

export const isAt = (target, zone, slot) =>
  target?.[0] === zone.name && target[1] === zone.owner && target[2] === slot;

/** The moves that pick a card or a square of this zone, or the whole of it. */
export const movesAt = (scene, zone, slot) =>
  scene.moves.filter(({ target }) => isAt(target, zone, slot));

export const squaresOf = (zone) => zone.grid?.rows.flatMap((row) => row.squares) ?? [];

/** The options that draw from this zone. */
export const drawsAt = (scene, zone) =>
  scene.moves.filter(({ pile }) => isAt(pile, zone, WHOLE_ZONE));

/** Which of the picks so far lies here, or -1. */
export const pickedAt = (scene, zone, slot) =>
  scene.picks?.places.findLastIndex((place) => isAt(place, zone, slot)) ?? -1;

/** Who laid a card, whether it is new, and its current numbers. */
export const noteOn = (scene, zone, slot) =>
  scene.standing.notes[`${placeOf(zone.name, zone.owner)}/${slot}`];

/** A move in words, for beside the thing that it points at. */
export const useOf = (move) => (move.kind === "zone" || move.pile ? move.words : move.use);

export function titleOf(zone, scene) {
  if (zone.owner === null) return words(zone.title);
  const owner = zone.per === "team" ? `Team ${zone.owner + 1}` : scene.view.names[zone.owner];
  return `${owner}'s ${words(zone.title).toLowerCase()}`;
}
