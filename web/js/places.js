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

/** What a move does with what it points at, if its label says: "Discard" of "Discard 7 of clubs". */
export function verbOf({ label, value, kind }) {
  if (kind === "zone") return "";
  return label.slice(0, Math.max(0, label.lastIndexOf(` ${value ?? "Face-down card"}`))).trim();
}

/** A move in words, for beside the thing that it points at. */
export const useOf = (move) => (move.kind === "zone" ? move.label : verbOf(move));

export function titleOf(zone, scene) {
  if (zone.owner === null) return words(zone.title);
  const owner = zone.per === "team" ? `Team ${zone.owner + 1}` : scene.view.names[zone.owner];
  return `${owner}'s ${words(zone.title).toLowerCase()}`;
}
