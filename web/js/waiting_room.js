// A table before the deal: who has come, and how to bring the rest.

import { showRules } from "./dialogs.js";
import { button, fill, h, labelled, select, showScreen, words } from "./dom.js";
import { drawToken } from "./layout.js";
import { drawInvitation } from "./invitation.js";
import { keepName, lastName, leaveSeat } from "./storage.js";

export function nameField() {
  return h("input", {
    name: "name",
    required: true,
    maxlength: 24,
    autocomplete: "nickname",
    value: lastName(),
  });
}

const usualBot = (game) => (game.bots.includes("normal") ? "normal" : game.bots[0]);

export class WaitingRoom {
  #seats = h("ol.seats", { "aria-label": "Seats", "aria-live": "polite" });
  #controls = h(".controls");
  #offered = "";

  constructor(table, game, send) {
    Object.assign(this, { table, game, send });
    const rules = button("Rules", () => showRules(game));
    const heading = h("header", {}, h("h1", {}, game.name), h("p", {}, game.about));
    const seats = h(
      "section.panel",
      {},
      h("header", {}, h("h2", {}, "At the table"), rules),
      this.#seats,
      this.#controls,
    );
    const invite = h("section.panel", {}, h("h2", {}, "Invite friends"), drawInvitation(table));
    showScreen(h("main.room", {}, heading, h(".panels", {}, seats, invite)));
  }

  draw({ seats, seat }) {
    const drawSeat = (occupant, number) => {
      if (!occupant.name) return h("li.plate.free", {}, h("span.token"), "Empty seat");
      const note = number === seat ? "you" : occupant.bot ? "bot" : occupant.here ? "here" : "away";
      return h(
        "li.plate",
        {},
        drawToken(occupant.name, number),
        h("bdi", {}, occupant.name),
        h("small", {}, note),
      );
    };
    fill(this.#seats, seats.map(drawSeat));
    const free = seats.some((occupant) => !occupant.name);
    if (this.#offered === `${seat} ${free}`) return; // someone may be typing their name
    this.#offered = `${seat} ${free}`;
    const watching = h("p.quiet", {}, "Every seat is taken. Stay to watch.");
    fill(this.#controls, seat !== null ? this.#dealing(free) : free ? this.#joining() : watching);
  }

  #joining() {
    const name = nameField();
    const onsubmit = (event) => {
      event.preventDefault();
      keepName(name.value);
      this.send({ type: "sit", name: name.value });
    };
    return h(
      "form",
      { onsubmit },
      labelled("Your name", name),
      h("button.main", {}, "Take a seat"),
      h("p.quiet", {}, "Or stay to watch."),
    );
  }

  #dealing(free) {
    const bot = select(
      this.game.bots.map((name) => [name, `${words(name)} bots`]),
      usualBot(this.game),
    );
    const another = () => leaveSeat(this.table) && location.reload();
    return [
      free && labelled("Empty seats go to", bot),
      button("Start the game", () => this.send({ type: "deal", bot: bot.value }), ".main"),
      free && button("Seat another player in this tab", another, ".bare.quiet"),
    ];
  }
}
