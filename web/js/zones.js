// A zone, laid out as the ruleset says: a pile, a hand, a row, two rows or a grid.

import { drawFace, drawMarks, faces, isWordy, spoken } from "./cards.js";
import { h, words } from "./dom.js";

export const placeOf = (name, owner) => `${name}/${owner ?? ""}`;

const MOST_BACKS = 5;

/** The moves that play a card of this zone. */
export function movesAt(scene, zone, slot) {
  const here = placeOf(zone.name, zone.owner);
  return scene.moves.filter(
    ({ target }) => target && placeOf(...target) === here && target[2] === slot,
  );
}

/** What a move does with its card, if its label says: "Discard" of "Discard 7 of clubs". */
export function verbOf({ label, value }) {
  return label.slice(0, Math.max(0, label.lastIndexOf(` ${value ?? "Face-down card"}`))).trim();
}

export function titleOf(zone, scene) {
  if (zone.owner === null) return words(zone.title);
  const owner = zone.per === "team" ? `Team ${zone.owner + 1}` : scene.view.names[zone.owner];
  return `${owner}'s ${words(zone.title).toLowerCase()}`;
}

/** `near` is for the viewer's own hand, which is fanned in as many rows as it needs. */
export function drawZone(zone, scene, near = false) {
  const items = zone.cards.map((card, slot) => ({
    card,
    slot,
    moves: card ? movesAt(scene, zone, slot) : [],
  }));
  const faceOf = (item) => faces[item.card?.face];
  if (zone.layout === "hand" && items.every(faceOf))
    items.sort((a, b) => faceOf(a).order - faceOf(b).order);
  const cards = items.filter((item) => item.card);
  const layout = layoutOf(zone, cards);
  const count = ["pile", "backs"].includes(layout) && cards.length > 0 && h("b", {}, cards.length);
  const rows = near ? fans(cards) : [shownOf(layout, items, cards)];
  const drawRow = (row) =>
    h(
      ".cards",
      { "--count": row.length },
      row.map((item, at) => drawSlot(item, at, zone, layout, scene)),
    );
  return h(
    `section.zone.${near ? "fan" : layout}`,
    {
      role: "group",
      "aria-label": `${titleOf(zone, scene)}, ${cards.length} ${cards.length === 1 ? "card" : "cards"}`,
      "data-place": placeOf(zone.name, zone.owner),
      "data-count": cards.length,
      "--count": items.length || 1,
      "--columns": scene.game.memory && layout === "grid" && columnsFor(items.length),
    },
    rows.map(drawRow),
    h(
      "span.title",
      { "aria-hidden": "true" },
      zone.per === "team" ? titleOf(zone, scene) : words(zone.title),
      count,
    ),
  );
}

function layoutOf(zone, cards) {
  if (zone.layout === "pile")
    return cards.slice(0, -1).some((item) => item.moves.length) ? "grid" : "pile";
  if (zone.layout === "two_rows")
    return cards.some(({ card }) => !card.face_up) ? "two_rows" : "row";
  if (zone.layout !== "hand") return zone.layout;
  return cards.every(({ card, moves }) => !card.face && !card.marks && !moves.length)
    ? "backs"
    : "row";
}

/** Where places are to be remembered, a card keeps its row and column as the grid grows. */
function columnsFor(count) {
  const usual = innerWidth < innerHeight ? 4 : 6;
  return Math.max(1, Math.min(count, count > 24 ? usual * 2 : usual));
}

function shownOf(layout, items, cards) {
  const shown =
    layout === "pile" ? cards.slice(-1) : layout === "backs" ? cards.slice(-MOST_BACKS) : items;
  return shown.length ? shown : [{ card: null }];
}

function fans(cards) {
  if (!cards.length) return [];
  const finger = cards.some(({ card }) => card.marks || isWordy(card)) ? 60 : 29;
  const rows = Math.ceil((cards.length * finger) / Math.max(240, Math.min(innerWidth, 1000) - 70));
  const each = Math.ceil(cards.length / rows);
  return Array.from({ length: rows }, (_, row) => cards.slice(row * each, (row + 1) * each));
}

function drawSlot(item, at, zone, layout, scene) {
  const outline = `${scene.game.back.outline}-shaped`;
  if (!item.card) return h(".slot", { "--at": at }, h(`.gap.${outline}`));
  const by = layout === "row" && zone.owner === null && scene.playedBy(zone, item.slot, item.card);
  const slot = h(
    ".slot",
    { "--at": at },
    drawCard(item, zone, scene, outline),
    by ? h("span.by", {}, by) : null,
  );
  slot.classList.toggle("low", layout === "two_rows" && !item.card.face_up);
  slot.classList.toggle("stacked", layout === "pile" && zone.cards.length > 1);
  return slot;
}

function drawCard({ card, slot, moves }, zone, scene, outline) {
  const { view } = scene;
  const place = placeOf(zone.name, zone.owner);
  const racing = view.decision?.kind === "race";
  const pick = view.decision?.picks.find(
    ({ target }) => target && placeOf(...target) === place && target[2] === slot,
  );
  const hand = pick && (racing ? nameOf(pick.seat, view) : "Chosen");
  const key = racing && moves.length && slot < 9 ? String(slot + 1) : null;
  const held = isHeld(zone);
  const uses = moves.map((move) => verbOf(move) || "can be played").join(" or ");
  const label = [spoken({ ...card, held }, scene), card.face ? null : `number ${slot + 1}`, hand];
  const element = h(
    `button.card.${outline}`,
    {
      type: "button",
      tabindex: moves.length ? 0 : -1,
      "aria-label": [...label, uses].filter(Boolean).join(", "),
      "aria-keyshortcuts": key,
      title: moves.some(verbOf) && uses,
      "data-slot": slot,
      "data-face": card.face ?? "",
    },
    drawFace(faces[card.face], scene.game.back),
    drawMarks(card, scene),
    card.face && !card.face_up && !held ? h("span.tag.secret", {}, "face down") : null,
    hand && h("span.tag.hand", {}, hand),
    key && h("kbd", {}, key),
  );
  element.classList.toggle("playable", moves.length > 0);
  element.classList.toggle("wordy", isWordy(card) || Boolean(card.marks));
  element.classList.toggle("picked", Boolean(pick));
  element.classList.toggle(
    "sent",
    moves.some((move) => move.key === scene.sent),
  );
  return Object.assign(element, { about: { card, zone, moves } });
}

/** Whether a zone's cards are seen without lying face up as a matter of course, as in a hand. */
function isHeld({ layout, owner, cards }) {
  if (layout === "hand" || layout === "pile") return true;
  return (
    layout !== "two_rows" &&
    owner !== null &&
    cards.length > 1 &&
    cards.every((card) => card?.face && !card.face_up)
  );
}

export const nameOf = (seat, view) => (seat === view.seat ? "You" : view.names[seat]);
