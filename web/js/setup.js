// Setting a table: the cards, the options, and who sits where.

import { ask } from "./api.js";
import { drawRules, openDialog } from "./dialogs.js";
import { capital, fill, h, labelled, select, words } from "./dom.js";
import { keepName, keepSeat } from "./storage.js";
import { nameField } from "./waiting_room.js";

export const describe = (name, cards = "") =>
  ask(`api/games/${encodeURIComponent(name)}?${new URLSearchParams({ cards })}`);

const drawProblem = (text) => h("p.problem", { role: "alert" }, capital(text));

export async function showSetup(name, cards = "", player = nameField()) {
  let game;
  try {
    game = await describe(name, cards);
  } catch (error) {
    return openDialog("setup", words(name), drawProblem(error.message));
  }
  const sets = select(
    game.card_sets.map((set) => [set, set]),
    cards,
    { onchange: () => showSetup(name, sets.value, player) },
  );
  const [seats, options, problem] = [new Seats(game), game.options.map(drawOption), h("div")];
  const onsubmit = async (event) => {
    event.preventDefault();
    keepName(player.value);
    const chosen = Object.fromEntries(options.flatMap((option) => option.changed()));
    try {
      const wish = { game: name, cards, options: chosen, name: player.value, others: seats.others };
      const { table, token } = await ask("api/tables", wish);
      location.assign(keepSeat(table, token));
    } catch (error) {
      fill(problem, drawProblem(error.message));
    }
  };
  const form = h(
    "form",
    { onsubmit },
    labelled("Your name", player),
    game.card_sets.length > 1 && labelled("Cards", sets),
    seats.element,
    options.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "Options"),
        options.map((option) => option.element),
      ),
    h("details", {}, h("summary", {}, "Rules"), drawRules(game)),
    problem,
    h("button.main", {}, "Set the table"),
  );
  openDialog("setup", game.name, h("p.quiet", {}, game.about), form);
  return player.value || player.focus();
}

class Seats {
  #list = h("div");
  #chosen = [];

  constructor(game) {
    this.choices = [
      ["human", "A friend, by link"],
      ...game.bots.map((bot) => [bot, `${words(bot)} bot`]),
    ];
    const usual = game.players.includes(game.usual_players) ? game.usual_players : game.players[0];
    const drawCount = (count) =>
      h(
        "label",
        {},
        h("input", {
          type: "radio",
          name: "players",
          checked: count === usual,
          onchange: () => this.#seat(count),
        }),
        h("span", {}, count),
      );
    const counts = h(
      ".counts",
      { role: "radiogroup", "aria-label": "Players" },
      game.players.map(drawCount),
    );
    this.element = h("div", {}, h(".field", {}, h("span", {}, "Players"), counts), this.#list);
    this.#seat(usual ?? 1);
  }

  get others() {
    return this.#chosen.map((list) => list.value);
  }

  #seat(count) {
    const before = this.others;
    this.#chosen = Array.from({ length: count - 1 }, (_, n) =>
      select(this.choices, before[n] ?? "human"),
    );
    fill(
      this.#list,
      this.#chosen.map((list, n) => labelled(`Seat ${n + 2}`, list)),
    );
  }
}

function drawOption({ name, value, values, range, about }) {
  const control = values.length
    ? select(
        values.map((word) => [word, words(word)]),
        value,
      )
    : typeof value === "boolean"
      ? h("input", { type: "checkbox", checked: value })
      : h("input", { type: "number", required: true, value, min: range?.[0], max: range?.[1] });
  const read = () => (control.type === "checkbox" ? control.checked : control.value);
  const changed = () => (String(read()) === String(value) ? [] : [[name, read()]]);
  return { element: labelled(words(name), control, about), changed };
}
