// Cards that move. They have no ids, so each is traced by its face, its slot and the log.

import { placeOf } from "./places.js";

const GLIDE = { duration: 380, easing: "cubic-bezier(.2, .8, .2, 1)" };
const MOST_GHOSTS = 12;
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Where every card and zone is on the screen now. */
export function survey(root) {
  const zones = new Map();
  for (const zone of root.querySelectorAll(".zone")) {
    const box = (zone.querySelector(".card, .gap") ?? zone).getBoundingClientRect();
    const [heaped, squares] = [zone.matches(".pile, .backs"), zone.matches(".map")];
    if (box.width) zones.set(zone.dataset.place, { cards: [], box, heaped, squares });
  }
  for (const element of root.querySelectorAll(".card")) {
    const { in: place, face } = element.dataset;
    const { slot, card } = element.about;
    const box = element.getBoundingClientRect();
    // Attachments lie with their hosts, and their own zone is not drawn.
    if (box.width && !zones.has(place)) zones.set(place, { cards: [], box });
    zones.get(place)?.cards.push({ element, box, face, slot, marks: JSON.stringify(card.marks) });
  }
  return zones;
}

/** Glide each card from where it was in the survey `before`. `entries` are the log's since then. */
export function glide(root, before, entries) {
  if (still.matches || document.hidden) return;
  const after = survey(root);
  const trips = entries
    .flatMap((entry) => entry.cards ?? [])
    .filter((item) => item.to)
    .map((item) => ({
      face: item.face ?? "",
      from: placeOf(...item.from),
      to: placeOf(...item.to),
      slot: item.from[2],
      goal: item.to[2],
    }));
  const leaving = trips.map((trip) => take(before.get(trip.from), trip.face, trip.slot));
  for (const [place, zone] of after) {
    const arrivals = trips.flatMap((trip, n) =>
      trip.to === place ? { ...trip, old: leaving[n] } : [],
    );
    const fresh =
      zone.heaped && arrivals.length
        ? []
        : zone.cards.filter((card) => !stay(card, before.get(place)));
    if (zone.heaped)
      arrivals.slice(-MOST_GHOSTS).forEach((trip) => vanish(root, trip, before, zone));
    for (const card of fresh) {
      const found = zone.squares
        ? arrivals.findLastIndex((trip) => trip.goal === card.slot)
        : Math.max(
            0,
            arrivals.findIndex((trip) => trip.face === card.face),
          );
      const [trip] = found < 0 ? [] : arrivals.splice(found, 1);
      if (trip && before.has(trip.from)) slide(card, trip.old?.box ?? before.get(trip.from).box);
      else card.element.animate({ scale: ["0.05 1", "1 1"] }, { duration: 200 }); // turned over
    }
  }
}

/** Remove a card from a surveyed zone, and return it. */
function take(zone, face, slot) {
  const tests = [
    (card) => card.slot === slot && card.face === face,
    (card) => card.face === face,
    (card) => card.slot === slot,
  ];
  const at = tests.map((test) => zone?.cards.findLastIndex(test) ?? -1).find((index) => index >= 0);
  return at === undefined ? null : zone.cards.splice(at, 1)[0];
}

function stay(card, zone) {
  const turned = zone?.cards.some((old) => old.slot === card.slot && !old.face !== !card.face);
  // On a grid a card keeps its square, and is turned over when its marks change.
  const same = zone?.squares
    ? (old) => old.slot === card.slot && old.marks === card.marks
    : (old) => !turned || old.slot === card.slot;
  const at = zone?.cards.findIndex((old) => old.face === card.face && same(old)) ?? -1;
  if (at >= 0) slide(card, zone.cards.splice(at, 1)[0].box);
  return at >= 0;
}

function offset(from, to) {
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return {
    far: Math.hypot(x, y) > 2,
    translate: `${x}px ${y}px`,
    scale: from.width / to.width || 1,
  };
}

function slide(card, from) {
  const { far, ...start } = offset(from, card.box);
  if (far) card.element.animate([start, { translate: "0 0", scale: 1 }], GLIDE);
}

/** A pile shows only its top card, so a stand-in makes the trip. */
function vanish(root, trip, before, pile) {
  const source = trip.old ?? pile.cards.at(-1);
  const from = trip.old?.box ?? before.get(trip.from)?.box;
  if (!source || !from) return;
  const ghost = source.element.querySelector(".face").cloneNode(true);
  ghost.classList.add("ghost");
  ghost.style.setProperty("--width", `${from.width}px`);
  Object.assign(ghost.style, { left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px` });
  root.append(ghost);
  const { translate, scale } = offset(pile.box, from);
  ghost.animate(
    [
      { translate: "0 0", scale: 1 },
      { translate, scale },
    ],
    GLIDE,
  ).onfinish = () => ghost.remove();
}
