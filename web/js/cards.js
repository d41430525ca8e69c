// One card: its picture, its marks, and its words.

import { h, words } from "./dom.js";
import { drawPicture } from "./pictures.js";
import { drawCost } from "./resources.js";
import { drawDie, drawTile } from "./tokens.js";

/** Every face that the server has sent, by its key. */
export const faces = {};

/** Whether a card has small print, which must be read and cannot be taken in at a glance. */
export function isWordy(card) {
  const items = faces[card.face]?.picture.items ?? [];
  return items.some((item) => item.kind === "text" && item.size < 0.09 && item.text.length > 2);
}

export function drawFace(face, back = null) {
  const picture = face?.picture ?? back;
  const element = h(`span.face.${picture.outline}-shaped`, {}, drawPicture(picture, face?.art));
  if (picture.height !== 1.4) element.style.aspectRatio = `1 / ${picture.height}`;
  return element;
}

export const nameOfCard = (card) => faces[card.face]?.name ?? "Face-down card";

export const hueOf = (seat) => (40 + seat * 137) % 360;

const rollOf = (card, { game }) => (game.die ? card.marks?.[game.die] : undefined);

export const isDie = (card, scene) => scene.game.only_dice || rollOf(card, scene) !== undefined;

/** The traits that are named after directions on a grid, if they are all that a face has to say. */
function sidesOf(face, { game }) {
  const sides = game.sides.filter((name) => (face.traits[name] ?? null) !== null);
  return face.text || face.art ? [] : sides.map((name) => [name, face.traits[name]]);
}

function isTile(face, scene, small) {
  if (!face || face.tile.symbol) return false;
  const blank = !face.tile.name && !face.text && !face.art && face.picture.outline === "disc";
  return small || blank || sidesOf(face, scene).length > 0;
}

/** "card", "disc", "die" or "tile". `small` says that the card lies on a small square. */
export function shapeOf(card, scene, small = false) {
  const { outline } = scene.game.back;
  if (isDie(card, scene)) return "die";
  return small && outline === "card" && isTile(faces[card.face], scene, small) ? "tile" : outline;
}

/** A card as it lies on the table. */
export function drawBody(card, scene, small = false) {
  const face = faces[card.face];
  if (isDie(card, scene)) return drawDie(face, rollOf(card, scene), diceDiffer(scene));
  if (!isTile(face, scene, small)) return drawFace(face, scene.game.back);
  return drawTile(face, shapeOf(card, scene, small), sidesOf(face, scene));
}

function diceDiffer(scene) {
  const cards = scene.view.zones.flatMap((zone) => zone.cards);
  const dice = cards.filter((card) => card?.face && isDie(card, scene));
  return new Set(dice.map((die) => faces[die.face].tile.fill)).size > 1;
}

/** A variable in words, or null if it has nothing to say. `scene` has the game and the view. */
function valueText(name, value, scene) {
  if (value === null || value === false) return null;
  if (value === true) return "";
  const kind = scene.game.holds[name];
  if (kind === "player") return scene.view.names[value] ?? value;
  const zone = kind === "zone" && scene.view.zones.find((found) => found.name === value);
  return zone ? zone.title : String(value).replaceAll("_", " ");
}

function seatOf(name, value, { game, view }) {
  if (game.holds[name] !== "player" || value === null) return null;
  return typeof value === "number" ? value : view.names.indexOf(value);
}

/** The seat that the first of a card's marks to name a player names, or null. */
export function holderOf(card, scene) {
  return marksOf(card, scene).find(({ seat }) => seat !== null)?.seat ?? null;
}

export function marksOf(card, scene) {
  return Object.entries(card.marks ?? {}).map(([name, value]) => {
    const text = valueText(name, value, scene) ?? "no";
    const full = `${words(name)}${text && ": "}${text}`;
    return {
      name: words(name),
      text,
      full,
      seat: seatOf(name, value, scene),
      roll: name === scene.game.die,
    };
  });
}

export function spoken(card, scene) {
  const hidden = isDie(card, scene) ? "hidden die" : scene.game.back.label;
  const label = faces[card.face]?.picture.label ?? hidden;
  const lying = card.face && !card.face_up && !card.held ? ["face down"] : [];
  return [label, ...lying, ...marksOf(card, scene).map((mark) => mark.full)].join(", ");
}

const numbersIn = (note) =>
  (note?.numbers ?? []).map(([name, text]) => ({
    name: words(name),
    text,
    full: `${words(name)} ${text}`.trim(),
    seat: null,
  }));

export const notedIn = (note) => [
  ...numbersIn(note).map(({ full }) => full),
  note?.by && `played by ${note.by}`,
  note?.new && "new",
];

export function drawMarks(card, scene, note) {
  const marks = [...numbersIn(note), ...marksOf(card, scene).filter((mark) => !mark.roll)];
  // A number means nothing without its name, but a word does.
  const brief = ({ name, text }) =>
    /^(-?\d*|no)$/.test(text) ? `${name.split(" ").at(-1)} ${text}` : text;
  return (
    marks.length > 0 &&
    h(
      "span.marks",
      {},
      marks.map((mark) =>
        mark.seat === null
          ? h(mark.text ? "span" : "span.flag", {}, brief(mark))
          : h("span.seat", { "--hue": hueOf(mark.seat) }, mark.text),
      ),
    )
  );
}

/** What a card costs, or gives, in larger type than its face has room for. */
export function drawCosts(card, { game }) {
  const traits = faces[card.face]?.traits ?? {};
  const draw = (name) => {
    const amounts = drawCost(traits[name] ?? "", game);
    const label = game.costs.length > 1 && h("span.what", {}, words(name));
    return amounts.length > 0 && h("span.amounts", {}, label, amounts);
  };
  const lines = game.costs.map(draw).filter(Boolean);
  return lines.length > 0 && h("span.costs", { "aria-hidden": "true" }, lines);
}

/** A card at reading size, with all that it says written out. */
export function drawLarge(card, scene, note) {
  const face = faces[card.face];
  const traits = Object.entries(face?.traits ?? {}).filter(([, value]) => value !== null);
  const facts = [
    ...traits.map(
      ([name, value]) => `${words(name)}: ${{ true: "yes", false: "no" }[value] ?? value}`,
    ),
    ...marksOf(card, scene).map((mark) => mark.full),
    ...notedIn(note).filter(Boolean),
  ];
  return h(
    ".large",
    {},
    isDie(card, scene) ? drawBody(card, scene) : drawFace(face, scene.game.back),
    face?.text ? h("p.text", {}, face.text) : null,
    h("p.facts", {}, facts.join(" · ")),
  );
}
