// Zones side by side. Those of a family stand together, as narrow columns under one title.

import { h, words } from "./dom.js";
import { movesAt, placeOf, titleOf, WHOLE_ZONE } from "./places.js";
import { drawZone } from "./zones.js";

const MOST_ABREAST = 10;

export function drawZones(zones, scene) {
  const groups = new Map();
  for (const zone of zones) {
    const key = placeOf(zone.family ?? zone.name, zone.owner);
    groups.set(key, [...(groups.get(key) ?? []), zone]);
  }
  const shown = [...groups.values()].map((group) => inUse(group, scene));
  const draw = (group) => (group[0].family ? drawFamily(group, scene) : drawZone(group[0], scene));
  return h(".zones", { "--abreast": Math.max(1, ...shown.map(abreast)) }, shown.map(draw));
}

const abreast = ({ length }) => Math.ceil(length / Math.ceil(length / MOST_ABREAST));

const labelOf = (zone) => zone.name.slice(zone.family.length + 1, -1);

/** A numbered family that is a player's, or is long, ends with the last zone that is needed. */
function inUse(zones, scene) {
  const [first] = zones;
  const numbered = first.family && labelOf(first) === "1";
  if (!numbered || (first.owner === null && zones.length <= MOST_ABREAST)) return zones;
  const needed = (zone) => zone.cards.length > 0 || movesAt(scene, zone, WHOLE_ZONE).length > 0;
  return zones.slice(0, Math.max(1, zones.findLastIndex(needed) + 1));
}

function drawFamily(zones, scene) {
  const [first] = zones;
  const label = labelOf(first);
  const title = first.title.startsWith(`${label} `)
    ? first.title.slice(label.length + 1)
    : first.title.slice(0, -label.length - 1);
  if (zones.length === 1 && !first.cards.length) return drawZone(first, scene);
  const whole = titleOf({ ...first, title }, scene);
  return h(
    "section.family",
    {
      role: "group",
      "aria-label": whole,
      "--members": abreast(zones),
    },
    h("span.title", { "aria-hidden": "true" }, first.per === "team" ? whole : words(title)),
    h(
      ".members",
      {},
      zones.map((zone) => drawZone(zone, scene, { label: words(labelOf(zone)) })),
    ),
  );
}
