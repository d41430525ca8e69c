// Plainer faces, for where a card's picture will not do: a die, a tile, and a covered card's index.

import { h } from "./dom.js";

// The places of a die's pips, in reading order on three rows of three.
const PIPS = { 1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679" };

const paintOf = (face) => ({ "--fill": face?.tile.fill, "--ink": face?.tile.ink });

/** `value` is undefined if the die has not been rolled, or its roll is hidden. */
export function drawDie(face, value, lettered) {
  const pip = (place) =>
    h("span.pip", { "--x": (place - 1) % 3, "--y": Math.floor((place - 1) / 3) });
  const text = value === undefined ? (face ? "" : "?") : String(value).replaceAll("_", " ");
  return h(
    `span.face.die.die-shaped${face || value !== undefined ? "" : ".hidden"}`,
    paintOf(face),
    Object.hasOwn(PIPS, text) ? [...PIPS[text]].map(pip) : drawLine(text, 0.55),
    lettered && face?.tile.letter ? h("span.initial", {}, face.tile.letter) : null,
  );
}

/** `sides` are pairs of a direction and a value. Each is written at its own edge. */
export function drawTile(face, shape, sides) {
  const { letter, corner, footer } = face.tile;
  const lines = sides.length
    ? [[corner || letter, 0.16]]
    : [
        [titleOf(face.tile), footer.length ? 0.17 : 0.23],
        [corner, footer.length ? 0.24 : 0.4],
        ...footer.slice(0, 2).map((line) => [line, 0.16]),
      ];
  const drawSide = ([side, value]) =>
    h(`span.side.${side}`, {}, drawLine(String(value), sides.length > 4 ? 0.24 : 0.32, 0.45));
  const written = lines.filter(([text]) => text).map((line) => drawLine(...line));
  const lettered = letter && written.length > 0 && (corner || !sides.length);
  return h(
    `span.face.tile.${shape}-shaped`,
    paintOf(face),
    lettered ? h("span.initial", {}, letter) : null,
    written.length ? written : drawLine(letter, 0.26),
    sides.map(drawSide),
  );
}

const titleOf = ({ name, corner }) =>
  corner && name.endsWith(` ${corner}`) ? name.slice(0, -corner.length - 1) : name;

export const hasIndex = (face) => Boolean(face?.tile.corner) && face.picture.outline === "card";

/** A card's corner beside its symbol or its name, for the strip of it that shows in a column. */
export function drawIndex(face) {
  if (!hasIndex(face)) return null;
  const { corner, symbol } = face.tile;
  return h(
    "span.index",
    symbol ? { "--fill": "#fff", "--ink": symbol.ink } : paintOf(face),
    h("span", {}, corner),
    symbol ? h("span", {}, `${symbol.glyph}\ufe0e`) : h("small", {}, titleOf(face.tile)),
  );
}

/** A text in a size, as a share of the face's width, at which its longest word fits. */
function drawLine(text, most, room = 1.4) {
  const longest = Math.max(text.length / 2, ...text.split(" ").map((word) => word.length));
  return h("span.line", { "--size": Math.min(most, room / longest) }, text);
}
