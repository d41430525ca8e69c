// The story so far, as this seat saw it.

import { fill, h } from "./dom.js";
import { nameOf, placeOf } from "./places.js";

const LINES_SHOWN = 400;

export class Log {
  entries = [];
  #laid = new Map();
  #list = h("ol");
  element = h("aside.log", { "aria-label": "What has happened", tabindex: 0 }, this.#list);

  /** Put `entries` from the line `start` on. */
  write(start, entries) {
    if (start < this.entries.length) {
      entries = [...this.entries.slice(0, start), ...entries];
      this.entries = [];
      this.#laid.clear();
      fill(this.#list);
    }
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    for (const entry of entries) this.#note(entry);
    this.#list.append(...entries.slice(-LINES_SHOWN).map(drawEntry));
    while (this.#list.children.length > LINES_SHOWN) this.#list.firstChild.remove();
    if (scrollHeight - scrollTop - clientHeight < 60)
      this.element.scrollTop = this.element.scrollHeight;
  }

  /** Who laid this card in a shared zone from their own, if the log tells. */
  playedBy(view, zone, slot, card) {
    const item = this.#laid.get(`${placeOf(zone.name, zone.owner)}/${slot}`);
    const known =
      item && item.face === card.face && item.from[1] === item.seat && item.seat !== null;
    return known ? nameOf(item.seat, view) : null;
  }

  #note(entry) {
    this.entries.push(entry);
    for (const item of (entry.cards ?? []).filter(({ to }) => to)) {
      this.#laid.set(`${placeOf(...item.to)}/${item.to[2]}`, { ...item, seat: entry.seat });
    }
  }
}

export function drawEntry(entry) {
  return h("li", { "data-event": entry.event }, entry.text);
}
