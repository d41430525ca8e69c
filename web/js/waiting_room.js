// A table before the deal: who has come, and how to bring the rest.

import { showRules } from "./dialogs.js";
import { button, capital, fill, h, labelled, select, showScreen, words } from "./dom.js";
import { drawInvitation, drawSeatCode } from "./invitation.js";
import { drawJoining, drawOtherSeats, drawSeat, usualBot } from "./seats.js";
import { useNoSeat } from "./storage.js";

export class WaitingRoom {
  #seats = h("ol.seats", { "aria-label": "Seats", "aria-live": "polite" });
  #controls = h(".controls");
  #private = h("div");
  #offered = "";

  constructor(table, game) {
    Object.assign(this, { table, game });
    const rules = button("Rules", () => showRules(game));
    const preset = game.preset ? h("p", {}, `${capital(game.preset)}.`) : null;
    const heading = h("header", {}, h("h1", {}, game.name), h("p", {}, game.about), preset);
    const seats = h(
      "section.panel",
      {},
      h("header", {}, h("h2", {}, "At the table"), rules),
      this.#seats,
      this.#controls,
    );
    const invite = h("section.panel", {}, h("h2", {}, "Invite friends"));
    drawInvitation(table.id).then((invitation) => invite.append(invitation, this.#private));
    showScreen(h("main.room", {}, heading, h(".panels", {}, seats, invite)));
  }

  draw() {
    const { table } = this;
    const drawOne = ({ name, can_go: canGo }, seat) => {
      const label = seat === table.seat ? "Leave" : table.seat !== null && canGo && "Free";
      const free = label && button(label, () => table.send({ type: "vacate", seat, to: "human" }));
      if (free) free.setAttribute("aria-label", `${label} ${name}'s seat`);
      return drawSeat(table, seat, free);
    };
    fill(this.#seats, table.seats.map(drawOne));
    const free = table.seats.some((occupant) => occupant.open);
    if (this.#offered === `${table.seat} ${free}`) return; // someone may be typing their name
    this.#offered = `${table.seat} ${free}`;
    const watching = h(
      "p.quiet",
      {},
      free ? "Or stay to watch." : "Every seat is taken. Stay to watch.",
    );
    const own = table.seat === null ? [free && drawJoining(table), watching] : this.#dealing(free);
    fill(this.#controls, own, drawOtherSeats(table));
    fill(this.#private, table.token ? drawSeatCode(table.id, table.token) : null);
  }

  #dealing(free) {
    const { table, game } = this;
    const bot = select(
      game.bots.map((name) => [name, `${words(name)} bots`]),
      usualBot(game),
    );
    const another = () => useNoSeat(table.id) && location.reload();
    return [
      free && labelled("Empty seats go to", bot),
      button("Start the game", () => table.send({ type: "deal", bot: bot.value }), ".main"),
      free && button("Seat another player in this tab", another, ".bare.quiet"),
    ];
  }
}
