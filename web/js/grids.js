// A zone that is a grid of squares or hexagons, with its column letters and row numbers.
// A cell's `x` is in half squares, so that the rows of a hex grid can be staggered.

import { h } from "./dom.js";
import { drawEmptySquare, drawWithAttachments } from "./pieces.js";
import { movesAt } from "./places.js";

const MOST_FULL_CARDS = 16; // on a larger grid a card would be too small to read, so it is a tile
const CARD_HEIGHT = 1.36;
const HEX_HEIGHT = 2 / Math.sqrt(3);

/** The grid's element, and its size in squares' widths. */
export function drawGrid(zone, scene) {
  const { shape, grows, rows } = zone.grid;
  const all = cellsOf(zone);
  const cells = grows ? inReach(all, zone, scene) : all;
  const [xs, ys] = [extent(cells, "x"), extent(cells, "y")];
  const room = grows ? all.length / 3 : all.length;
  const tile = shape === "hex" || room > MOST_FULL_CARDS || scene.game.sides.length > 0;
  const upright = !tile && scene.game.back.outline === "card" && !scene.game.only_dice;
  const height = shape === "hex" ? HEX_HEIGHT : upright ? CARD_HEIGHT : 1;
  const step = shape === "hex" ? 0.75 * height : height;
  const at = (x, y) => ({ "--x": (x - xs.least) / 2, "--y": (y - ys.least) * step });
  const drawCell = ({ x, y, slot, name, card }) =>
    h(
      ".square",
      { ...at(x, y), "data-square": name },
      card
        ? drawWithAttachments({ card, slot }, zone, scene, { where: name, tile })
        : drawEmptySquare(zone, slot, name, scene),
    );
  // On a hex grid a column zigzags, so its letter stands over its topmost square.
  const tops = new Map([...cells].reverse().map((cell) => [cell.name.replace(/\d+$/, ""), cell]));
  const letters = [...tops].map(([letter, { x }]) =>
    h("span.letter", at(shape === "hex" ? staggered(x, ys.least, rows) : x, ys.least), letter),
  );
  const numbers = [...new Set(cells.map(({ y }) => y))].map((y) =>
    h("span.number", at(xs.least, y), y + 1),
  );
  const element = h(
    `.squares.${shape === "hex" ? "hexagons" : "boxes"}${grows ? ".grows" : ""}${tile ? ".tiled" : ""}`,
    { "--cell-height": height },
    h("span", { "aria-hidden": "true" }, letters, numbers),
    cells.map(drawCell),
  );
  return { element, across: xs.span / 2 + 1, down: ys.span * step + height };
}

/** Where the square of the same column lies in the row `y`. */
const staggered = (x, y, rows) => x - (x % 2) + (rows[y].indent % 2);

function cellsOf({ grid, cards }) {
  return grid.rows
    .flatMap(({ indent, squares }, y) => squares.map((name, n) => ({ name, x: indent + 2 * n, y })))
    .map((cell, slot) => ({ ...cell, slot, card: cards[slot] ?? null }));
}

function extent(cells, axis) {
  const values = cells.map((cell) => cell[axis]);
  return { least: Math.min(...values), span: Math.max(...values) - Math.min(...values) };
}

/** A growing grid's cards, and the squares round them where the next could still fit. */
function inReach(cells, zone, scene) {
  const laid = cells.filter((cell) => cell.card);
  const { rows, shape } = zone.grid;
  // It has room to spread both ways from its middle, so it is nearly twice its greatest size.
  const [widest, tallest] = [rows[0].squares.length - 1, (rows.length - 1) / 2];
  const touches = (a, b) => {
    const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
    return down === 0 ? across === 2 : down === 1 && across === (shape === "hex" ? 1 : 0);
  };
  const fits = (cell) =>
    extent([...laid, cell], "x").span <= widest + (shape === "hex") &&
    extent([...laid, cell], "y").span <= tallest;
  const next = (cell) =>
    laid.length
      ? laid.some((other) => touches(cell, other)) && fits(cell)
      : cell.slot === Math.floor(cells.length / 2);
  return cells.filter((cell) => cell.card || next(cell) || movesAt(scene, zone, cell.slot).length);
}
