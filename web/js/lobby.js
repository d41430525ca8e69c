// The catalog of games.

import { ask } from "./api.js";
import { drawFace } from "./cards.js";
import { capital, fill, h, showNotice, showScreen, words } from "./dom.js";
import { describe, showSetup } from "./setup.js";
import { heldSeats } from "./storage.js";

const MOST_LISTED = 30;
const STAGES = { waiting: "Waiting to start", dealt: "In play", over: "Finished" };

export async function showLobby() {
  let games;
  try {
    ({ games } = await ask("api/games"));
  } catch (error) {
    return showNotice(error.message);
  }
  const boxes = games.map((name) =>
    h(
      "button.box",
      { type: "button", onclick: () => showSetup(name) },
      drawLid({ name: words(name) }),
    ),
  );
  const heading = h(
    "header",
    {},
    h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "Tabletop"),
    h("p", {}, "Pick a game, send the link, and play together."),
  );
  const yours = h("section.yours");
  showScreen(h("main.lobby", {}, heading, yours, h(".catalog", {}, boxes)));
  fill(yours, await drawYourTables());
  // One at a time, so that a game that is picked is not loaded last.
  for (const [index, name] of games.entries()) {
    const game = await describe(name).catch((error) => ({
      name: words(name),
      about: capital(error.message.split(":")[0]),
    }));
    fill(boxes[index], drawLid(game));
  }
}

/** The tables at which this browser holds a seat: those under way, and the last few finished. */
async function drawYourTables() {
  const ids = [...new Set(heldSeats().map((seat) => seat.table))].slice(0, MOST_LISTED);
  const listed = (tables) =>
    ask("api/listing", { tables }).then(
      (answer) => answer.tables,
      () => [],
    );
  const known = ids.length ? await listed(ids) : [];
  const unopened = known.map(({ rematch }) => rematch).filter((id) => id && !ids.includes(id));
  const all = [...(unopened.length ? await listed(unopened) : []), ...known];
  const isOver = ({ stage }) => stage === "over";
  const shown = [...all.filter((one) => !isOver(one)), ...all.filter(isOver).slice(0, 3)];
  const draw = ({ table, game, names, stage }) =>
    h(
      "li",
      {},
      h(
        `a.button.${stage}`,
        { href: `?table=${encodeURIComponent(table)}` },
        h("strong", {}, words(game)),
        h("span", {}, names.join(", ")),
        h("small", {}, STAGES[stage]),
      ),
    );
  return shown.length > 0 && [h("h2", {}, "Your tables"), h("ul", {}, shown.map(draw))];
}

function drawLid({ name, about = "", players, samples = {} }) {
  const [fewest, most] = [players?.at(0), players?.at(-1)];
  const count =
    fewest === most ? `${most} ${most === 1 ? "player" : "players"}` : `${fewest}–${most} players`;
  return [
    h(
      "span.samples",
      {},
      Object.values(samples).map((face) => drawFace(face)),
    ),
    h(
      "span.lid",
      {},
      h("strong", {}, name),
      h("span", {}, about),
      most ? h("small", {}, count) : null,
    ),
  ];
}
