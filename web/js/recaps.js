// Moments that the rules run past: a trick, the end of a deal. They stay until they are dismissed.

import { drawFace, faces } from "./cards.js";
import { button, fill, h } from "./dom.js";

const MOST = 6;

export class Recaps {
  shown = [];
  element = h("section.recaps", { "aria-label": "What just happened", hidden: true });

  /** `makeRoom` is called when they have gone. */
  constructor(makeRoom) {
    this.makeRoom = makeRoom;
  }

  add(recaps = []) {
    if (!recaps.length) return;
    this.shown = [...this.shown, ...recaps].slice(-MOST);
    const list = h(".list", { tabindex: 0 }, this.shown.map(drawRecap));
    const dismiss = button("OK", () => (this.dismiss(), this.makeRoom()));
    dismiss.setAttribute("aria-keyshortcuts", "O");
    fill(this.element, list, dismiss).hidden = false;
    list.scrollTop = list.children[this.shown.length - recaps.length]?.offsetTop ?? 0;
  }

  dismiss() {
    this.shown = [];
    fill(this.element).hidden = true;
  }
}

export function drawRecap({ parts, totals }) {
  const drawCard = ({ face, by }) =>
    h(
      "li",
      {},
      h("span", { role: "img", "aria-label": faces[face].name }, drawFace(faces[face])),
      by ? h("span.by", {}, by) : null,
    );
  const drawPart = ({ title, cards, lines }) =>
    h(
      ".part",
      {},
      h("h3", {}, title),
      cards.length > 0 && h("ul.spread", {}, cards.map(drawCard)),
      h(
        ".lines",
        {},
        lines.map((line) => h("p", {}, line)),
      ),
    );
  return h(".recap", {}, parts.map(drawPart), totals ? h("p.totals", {}, totals) : null);
}

export const inWords = ({ parts, totals }) =>
  [...parts.flatMap(({ title, lines }) => [title, ...lines]), totals].filter(Boolean);
