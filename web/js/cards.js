// One card: its picture, its marks, and its words.

import { h, words } from "./dom.js";
import { drawPicture } from "./pictures.js";

/** Every face that the server has sent, by its key. */
export const faces = {};

/** Whether a card has small print, which must be read and cannot be taken in at a glance. */
export function isWordy(card) {
  const items = faces[card.face]?.picture.items ?? [];
  return items.some((item) => item.kind === "text" && item.size < 0.09 && item.text.length > 2);
}

export function drawFace(face, back = null) {
  const picture = face?.picture ?? back;
  return h(`span.face.${picture.outline}-shaped`, {}, drawPicture(picture, face?.art));
}

/** A variable in words, or null if it has nothing to say. `scene` has the game and the view. */
export function valueText(name, value, scene) {
  if (value === null || value === false) return null;
  if (value === true) return "";
  return scene.game.holding_players.includes(name)
    ? scene.view.names[value]
    : String(value).replaceAll("_", " ");
}

export function marksOf(card, scene) {
  return Object.entries(card.marks ?? {}).map(([name, value]) => {
    const text = valueText(name, value, scene) ?? "no";
    return { name: words(name), text, full: `${words(name)}${text && ": "}${text}` };
  });
}

export function spoken(card, scene) {
  const label = (faces[card.face]?.picture ?? scene.game.back).label;
  const lying = card.face && !card.face_up && !card.held ? ["face down"] : [];
  return [label, ...lying, ...marksOf(card, scene).map((mark) => mark.full)].join(", ");
}

export function drawMarks(card, scene) {
  const marks = marksOf(card, scene);
  // A number means nothing without its name, but a word does.
  const brief = ({ name, text }) =>
    /^-?\d*$/.test(text) ? `${name.split(" ").at(-1)} ${text}` : text;
  return (
    marks.length > 0 &&
    h(
      "span.marks",
      {},
      marks.map((mark) => h("span", {}, brief(mark))),
    )
  );
}

/** A card at reading size, with all that it says written out. */
export function drawLarge(card, scene) {
  const face = faces[card.face];
  const traits = Object.entries(face?.traits ?? {}).filter(([, value]) => value !== null);
  const facts = [
    ...traits.map(
      ([name, value]) => `${words(name)}: ${{ true: "yes", false: "no" }[value] ?? value}`,
    ),
    ...marksOf(card, scene).map((mark) => mark.full),
  ];
  return h(
    ".large",
    {},
    drawFace(face, scene.game.back),
    face?.text ? h("p.text", {}, face.text) : null,
    h("p.facts", {}, facts.join(" · ")),
  );
}
