// The end: who won, and where every point came from.

import { drawFace, faces } from "./cards.js";
import { openDialog } from "./dialogs.js";
import { fill, h } from "./dom.js";
import { drawToken } from "./layout.js";
import { drawRecap } from "./recaps.js";

const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** `recaps` are those of the last move, which the sheet would cover. */
export function showSheet(verdict, sheet, buttons, recaps) {
  const best = Math.max(...sheet.map((row) => row.total));
  const lowestWins = sheet.some((row) => row.winner && row.total < best);
  const ranked = [...sheet].sort(
    (a, b) => b.winner - a.winner || (lowestWins ? a.total - b.total : b.total - a.total),
  );
  const content = [h(".buttons", {}, buttons), recaps.map(drawRecap), ranked.map(drawSeat)];
  openDialog("sheet", verdict, content);
}

/** Give a sheet that is open new buttons, as when someone has set up a rematch. */
export function refreshSheet(buttons) {
  const row = document.querySelector("dialog.sheet .buttons");
  const next = h(".buttons", {}, buttons);
  if (!row || row.textContent === next.textContent) return;
  const hadFocus = row.contains(document.activeElement);
  fill(row, ...next.children).scrollIntoView({ block: "nearest" });
  if (hadFocus) row.querySelector("button").focus();
}

function drawSeat(row) {
  const line = ([label, points]) => h("li", {}, `${label} `, h("b", {}, signed(points)));
  return h(
    `section.score${row.winner ? ".winner" : ""}`,
    {},
    h(
      "header.plate",
      {},
      drawToken(row.name, row.seat),
      h("h3", {}, h("bdi", {}, row.name), row.winner && h("small", {}, "winner")),
      h("b.total", {}, String(row.total).replace("-", "−")),
    ),
    h("ul.facts", {}, Object.entries(row.lines).map(line)),
    row.cards.length > 0 && h("ul.earners", {}, row.cards.map(drawEarner)),
  );
}

function drawEarner({ face: key, lines, points }) {
  const face = faces[key];
  const parts = Object.entries(lines).filter(([, value]) => value);
  return h(
    "li",
    {},
    drawFace(face),
    h(
      "span",
      {},
      h("b", {}, `${face.name} ${signed(points)}`),
      face.text ? h("small", {}, face.text) : null,
      h("small.quiet", {}, parts.map(([label, value]) => `${label} ${signed(value)}`).join(", ")),
    ),
  );
}
