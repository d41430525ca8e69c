// What can be pointed at: a card with its attachments, an empty square, or a whole zone.
// Each is a button whose `about` has its card if any, its zone, its name and its moves.

import {
  drawBody,
  drawMarks,
  faces,
  holderOf,
  hueOf,
  isWordy,
  nameOfCard,
  notedIn,
  shapeOf,
  spoken,
} from "./cards.js";
import { h } from "./dom.js";
import {
  drawsAt,
  isAt,
  movesAt,
  nameOf,
  noteOn,
  pickedAt,
  placeOf,
  titleOf,
  useOf,
  WHOLE_ZONE,
} from "./places.js";
import { drawIndex } from "./tokens.js";

export const PIECES = ".card, .spot";

/** The cards attached to the one in this slot, and those attached to them. */
export function attachedTo(zone, slot, scene, above = []) {
  const home = scene.view.zones.find(({ name }) => name === scene.game.attached);
  return (home?.cards ?? []).flatMap((card, at) =>
    isAt(card.host, zone, slot) && !above.includes(at)
      ? [{ card, slot: at, zone: home }, ...attachedTo(home, at, scene, [...above, at])]
      : [],
  );
}

/** A card, after the attachments that lie under it.
 * `how` can name its square (`where`), and ask for a `tile` or for a large corner (`indexed`). */
export function drawWithAttachments(item, zone, scene, how = {}) {
  const attached = attachedTo(zone, item.slot, scene);
  const host = `attached to ${nameOfCard(item.card)}`;
  const draw = (one, at) => {
    const element = drawCard(one, one.zone, scene, { tile: how.tile, after: host });
    element.classList.add("attachment");
    element.style.setProperty("--depth", at + 1);
    return element;
  };
  return [attached.map(draw).reverse(), drawCard(item, zone, scene, how)];
}

function drawCard({ card, slot }, zone, scene, { where = null, after = null, tile, indexed }) {
  const [held, holder] = [isHeld(zone), holderOf(card, scene)];
  const note = noteOn(scene, zone, slot);
  const name = [
    where,
    spoken({ ...card, held }, scene),
    card.face || where ? null : `number ${slot + 1}`,
    after,
    ...notedIn(note),
  ];
  const element = drawPiece(
    `card.${shapeOf(card, scene, tile)}-shaped`,
    { card, zone, slot, note, name: name.filter(Boolean).join(", ") },
    scene,
    drawBody(card, scene, tile),
    indexed && drawIndex(faces[card.face]),
    drawMarks(card, scene, note),
    note?.new && h("span.tag.new", {}, "new"),
    card.face && !card.face_up && !held ? h("span.tag.secret", {}, "face down") : null,
  );
  element.dataset.face = card.face ?? "";
  element.classList.toggle("wordy", isWordy(card) || Boolean(element.querySelector(".marks")));
  element.classList.toggle("held", holder !== null);
  if (holder !== null) element.style.setProperty("--hue", hueOf(holder));
  return element;
}

export function drawEmptySquare(zone, slot, where, scene) {
  return drawPiece("spot", { card: null, zone, slot, name: `${where}, empty` }, scene);
}

/** A button behind a zone's cards, if the zone can be chosen or has been. */
export function drawWholeZone(zone, scene) {
  const open = movesAt(scene, zone, WHOLE_ZONE).length || pickAt(scene, zone, WHOLE_ZONE);
  const about = { card: null, zone, slot: WHOLE_ZONE, name: titleOf(zone, scene) };
  return open ? drawPiece("spot.whole", about, scene) : null;
}

const pickAt = (scene, zone, slot) =>
  scene.view.decision?.picks.find(({ target }) => isAt(target, zone, slot)) ??
  (pickedAt(scene, zone, slot) >= 0 ? { seat: scene.view.seat } : null);

/** The moves that pick this piece. The top of a pile also stands for drawing from it. */
function movesOf({ zone, slot }, scene) {
  const own = movesAt(scene, zone, slot);
  return own.length || slot !== zone.cards.length - 1 ? own : drawsAt(scene, zone);
}

function drawPiece(kind, about, scene, ...content) {
  const { zone, slot, name } = about;
  const [moves, pick] = [movesOf(about, scene), pickAt(scene, zone, slot)];
  const picked = pickedAt(scene, zone, slot);
  const racing = scene.view.decision?.kind === "race";
  const hand = pick && (racing ? nameOf(pick.seat, scene.view) : "Chosen");
  const key = racing && moves.length && slot >= 0 && slot < 9 ? String(slot + 1) : null;
  const use = (move) =>
    (useOf(move).toLowerCase() !== name.toLowerCase() && useOf(move)) ||
    (move.kind === "card" ? "can be played" : "can be chosen");
  const uses = moves.map(use).join(" or ");
  const element = h(
    `button.${kind}`,
    {
      type: "button",
      tabindex: moves.length || picked >= 0 ? 0 : -1,
      "aria-label": [name, hand, uses].filter(Boolean).join(", "),
      "aria-keyshortcuts": key,
      title: moves.some(useOf) && uses,
      "data-in": placeOf(zone.name, zone.owner),
      "data-slot": slot,
    },
    content,
    hand && h("span.tag.hand", {}, racing ? hand : "✓"),
    key && h("kbd", {}, key),
  );
  element.classList.toggle("playable", moves.length > 0);
  element.classList.toggle("picked", Boolean(pick));
  element.classList.toggle(
    "sent",
    moves.some((move) => move.key === scene.sent),
  );
  // Pointing at a card that is no move itself picks the zone that it lies in.
  const meant = moves.length ? moves : movesAt(scene, zone, WHOLE_ZONE);
  return Object.assign(element, { about: { ...about, moves: meant, picked } });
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
