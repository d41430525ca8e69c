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
  const { name, letter, corner, footer } = face.tile;
  const title = corner && name.endsWith(` ${corner}`) ? name.slice(0, -corner.length - 1) : name;
  const lines = sides.length
    ? [[corner || letter, 0.16]]
    : [[title, 0.23], [corner, 0.4], ...footer.slice(0, 2).map((line) => [line, 0.17])];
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

/** A card's corner and symbol side by side, for the strip of it that shows in a column. */
export function drawIndex(face) {
  const { corner, symbol } = face?.tile ?? {};
  if (!corner || !symbol || face.picture.outline !== "card") return null;
  const parts = [corner, `${symbol.glyph}\ufe0e`].map((text) => h("span", {}, text));
  return h("span.index", { "--ink": symbol.ink }, parts);
}

/** A text in a size, as a share of the face's width, at which its longest word fits. */
function drawLine(text, most, room = 1.4) {
  const longest = Math.max(text.length / 2, ...text.split(" ").map((word) => word.length));
  return h("span.line", { "--size": Math.min(most, room / longest) }, text);
}
