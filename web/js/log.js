// The story so far, as this seat saw it.

import { fill, h } from "./dom.js";

const LINES_SHOWN = 400;

/** The entries that have a line. The quiet ones only move cards. */
export const told = (entries) => entries.filter((entry) => !entry.quiet);

export class Log {
  entries = [];
  #list = h("ol");
  element = h("aside.log", { "aria-label": "What has happened", tabindex: 0 }, this.#list);

  /** Put `entries` from the entry `start` on. */
  write(start, entries) {
    if (start < this.entries.length) {
      entries = [...this.entries.slice(0, start), ...entries];
      this.entries = [];
      fill(this.#list);
    }
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    for (const entry of entries) this.entries.push(entry);
    this.#list.append(...told(entries).slice(-LINES_SHOWN).map(drawEntry));
    while (this.#list.children.length > LINES_SHOWN) this.#list.firstChild.remove();
    if (scrollHeight - scrollTop - clientHeight < 60)
      this.element.scrollTop = this.element.scrollHeight;
  }

  /** The entries of the last so many lines. */
  last(count) {
    return told(this.entries.slice(-20 * count)).slice(-count);
  }
}

export function drawEntry(entry) {
  return h("li", { "data-event": entry.event }, entry.text);
}
