// The end: who won, and where every point came from.

import { drawFace, faces } from "./cards.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { drawToken } from "./layout.js";
import { nameOf } from "./places.js";

const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

export function verdictOf(view) {
  const { winners, unfinished } = view.result;
  const names = new Intl.ListFormat("en").format(winners.map((seat) => nameOf(seat, view)));
  const verb = winners.length > 1 || winners[0] === view.seat ? "win" : "wins";
  return `${unfinished ? "Stopped at the game's length limit. " : ""}${winners.length ? `${names} ${verb}` : "Nobody wins"}`;
}

export function showSheet(view, sheet, buttons) {
  const best = Math.max(...sheet.map((row) => row.total));
  const lowestWins = sheet.some((row) => row.winner && row.total < best);
  const ranked = [...sheet].sort(
    (a, b) => b.winner - a.winner || (lowestWins ? a.total - b.total : b.total - a.total),
  );
  openDialog("sheet", verdictOf(view), h(".buttons", {}, buttons), ranked.map(drawSeat));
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
