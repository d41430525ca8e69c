// A zone, laid out as the ruleset says: a pile, a hand, a row, two rows or a grid.

import { drawCosts, faces, isDie, isWordy, shapeOf } from "./cards.js";
import { h, words } from "./dom.js";
import { drawGrid } from "./grids.js";
import { attachedTo, drawWholeZone, drawWithAttachments } from "./pieces.js";
import { movesAt, noteOn, placeOf, titleOf } from "./places.js";
import { hasIndex } from "./tokens.js";

const MOST_BACKS = 5;

/** `near` is for the viewer's own hand, which is fanned in as many rows as it needs.
 * `label` is for a zone of a family, which is narrow and has only its own part of the title. */
export function drawZone(zone, scene, { near = false, label = null } = {}) {
  const count = zone.cards.filter(Boolean).length;
  const { layout, content, style } = zone.grid
    ? gridOf(zone, scene)
    : cardsOf(zone, scene, near, label !== null);
  return h(
    `section.zone.${layout}`,
    {
      role: "group",
      "aria-label": `${titleOf(zone, scene)}, ${count} ${count === 1 ? "card" : "cards"}`,
      "data-place": placeOf(zone.name, zone.owner),
      "data-count": !zone.grid && count,
      ...style,
    },
    drawWholeZone(zone, scene),
    content,
    h(
      "span.title",
      { "aria-hidden": "true" },
      label ?? (zone.per === "team" ? titleOf(zone, scene) : words(zone.title)),
      ["pile", "backs"].includes(layout) && count > 0 && h("b", {}, count),
    ),
  );
}

/** A small screen cannot show the small print at every seat, but it can show each name. */
const isTiled = (zone, layout, { cramped, game }) =>
  cramped && game.wordy && zone.per === "player" && (layout === "row" || layout === "two_rows");

function gridOf(zone, scene) {
  const { element, across, down } = drawGrid(zone, scene);
  return { layout: "map", content: element, style: { "--across": across, "--down": down } };
}

function cardsOf(zone, scene, near, narrow) {
  const items = zone.cards
    .map((card, slot) => ({ card, slot }))
    .filter(({ card }) => !card?.host) // those are drawn with their hosts
    .map((item) => ({ ...item, ...usesOf(item, zone, scene) }));
  const order = scene.standing.orders[placeOf(zone.name, zone.owner)];
  if (order) items.sort((a, b) => order.indexOf(a.slot) - order.indexOf(b.slot));
  const cards = items.filter((item) => item.card);
  const dice = cards.length > 0 && cards.every(({ card }) => isDie(card, scene));
  const usual = layoutOf(zone, cards, dice);
  const layout = narrow && !dice && ["row", "grid"].includes(usual) ? "column" : usual;
  const rows = near && !dice ? fans(cards) : [shownOf(layout, items, cards)];
  const tiled = !near && isTiled(zone, layout, scene);
  const drawRow = (row) =>
    h(
      ".cards",
      { "--count": row.length },
      row.map((item, at) => drawSlot(item, at, zone, layout, tiled, scene)),
    );
  const style = {
    "--count": items.length || 1,
    "--columns": scene.game.memory && layout === "grid" && columnsFor(items.length),
    "--attached": Math.max(0, ...cards.map((item) => item.attached.length)),
  };
  const kind = near && !dice ? "fan" : `${layout}${tiled ? ".tiled" : ""}`;
  return { layout: kind, content: rows.map(drawRow), style };
}

function usesOf({ card, slot }, zone, scene) {
  const attached = card ? attachedTo(zone, slot, scene) : [];
  return { attached, moves: card ? movesAt(scene, zone, slot) : [] };
}

function layoutOf(zone, cards, dice) {
  if (zone.layout === "pile") {
    const needed = ({ moves, attached }) => moves.length || attached.length;
    return cards.slice(0, -1).some(needed) ? "grid" : "pile";
  }
  if (dice) return "dice";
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

/** How much of a card must stick out of a column, in its widths, for it to be told from others. */
function peepOf(card) {
  const face = faces[card.face];
  return !face ? 0.1 : hasIndex(face) ? 0.38 : 0.27;
}

function drawSlot(item, at, zone, layout, tile, scene) {
  if (!item.card) return h(".slot", { "--at": at }, h(`.gap.${shapeOf({}, scene)}-shaped`));
  const by = noteOn(scene, zone, item.slot)?.by;
  // The last card of a column is seen whole, and an index would cover its heading.
  const last = item.slot === zone.cards.length - 1;
  const indexed = layout === "column" && (!last || faces[item.card.face]?.tile.symbol);
  const slot = h(
    ".slot",
    { "--at": at, "--peep": layout === "column" && peepOf(item.card) },
    drawWithAttachments(item, zone, scene, { indexed, tile }),
    layout !== "column" && drawCosts(item.card, scene),
    by ? h("span.by", {}, by) : null,
  );
  if (layout === "column") slot.style.setProperty("--attached", item.attached.length);
  slot.classList.toggle("low", layout === "two_rows" && !item.card.face_up);
  slot.classList.toggle("stacked", layout === "pile" && zone.cards.length > 1);
  return slot;
}
