// Setting a table: the cards, the options, and who sits where.

import { ask } from "./api.js";
import { drawRules, openDialog } from "./dialogs.js";
import { capital, fill, h, labelled, select, words } from "./dom.js";
import { Options } from "./options.js";
import { nameField } from "./seats.js";
import { keepName, keepSeat } from "./storage.js";

export const describe = (name, cards = "") =>
  ask(`api/games/${encodeURIComponent(name)}?${new URLSearchParams({ cards })}`);

const drawProblem = (text) => h("p.problem", { role: "alert" }, capital(text));

/** `kept` has the choices that were made before the cards were changed. */
export async function showSetup(name, cards = "", kept = { player: nameField() }) {
  const { player } = kept;
  let game;
  try {
    game = await describe(name, cards);
  } catch (error) {
    return openDialog("setup", words(name), drawProblem(error.message));
  }
  const sets = select(
    game.card_sets.map((set) => [set, set]),
    cards,
    {
      onchange: () =>
        showSetup(name, sets.value, { player, others: seats.others, options: options.values }),
    },
  );
  const [seats, options] = [new Seats(game, kept.others), new Options(game, kept.options)];
  const [problem, submit] = [h("div"), h("button.main", {}, "Set the table")];
  const onsubmit = async (event) => {
    event.preventDefault();
    keepName(player.value);
    const wish = { game: name, cards, options: options.changed, name: player.value };
    submit.disabled = true; // or a double click would set two tables
    try {
      const { table, token } = await ask("api/tables", { ...wish, others: seats.others });
      location.assign(keepSeat(table, token));
    } catch (error) {
      fill(problem, drawProblem(error.message)).scrollIntoView({ block: "nearest" });
      submit.disabled = false;
    }
  };
  const form = h(
    "form",
    { onsubmit },
    labelled("Your name", player),
    game.card_sets.length > 1 && labelled("Cards", sets),
    seats.element,
    options.element,
    h("details", {}, h("summary", {}, "Rules"), drawRules(game)),
    problem,
    submit,
  );
  // A browser cannot point at a field that is folded away, and would say nothing.
  const oninvalid = ({ target }) => {
    if (!target.closest("details")) return;
    target.closest("details").open = true;
    fill(problem, drawProblem(`${target.dataset.title}: ${target.validationMessage}`));
  };
  form.addEventListener("invalid", oninvalid, true);
  openDialog("setup", game.name, h("p.quiet", {}, game.about), form);
  return kept.others ? sets.focus() : player.value || player.focus();
}

class Seats {
  #list = h("div");
  #chosen = [];

  /** `others` are who sat in each seat but the first. They stay, if so many can play. */
  constructor(game, others = null) {
    this.choices = [
      ["human", "A friend, by link"],
      ...game.bots.map((bot) => [bot, `${words(bot)} bot`]),
    ];
    const wanted = others ? others.length + 1 : game.usual_players;
    const usual = game.players.findLast((count) => count <= wanted) ?? game.players[0];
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
    this.#seat(usual, others ?? []);
  }

  get others() {
    return this.#chosen.map((list) => list.value);
  }

  #seat(count, before = this.others) {
    this.#chosen = Array.from({ length: count - 1 }, (_, n) =>
      select(this.choices, before[n] ?? "human"),
    );
    fill(
      this.#list,
      this.#chosen.map((list, n) => labelled(`Seat ${n + 2}`, list)),
    );
  }
}
