// The catalog of games.

import { ask } from "./api.js";
import { drawFace } from "./cards.js";
import { capital, fill, h, showNotice, showScreen, words } from "./dom.js";
import { describe, showSetup } from "./setup.js";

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
  showScreen(h("main.lobby", {}, heading, h(".catalog", {}, boxes)));
  // One at a time, so that a game that is picked is not loaded last.
  for (const [index, name] of games.entries()) {
    const game = await describe(name).catch((error) => ({
      name: words(name),
      about: capital(error.message.split(":")[0]),
    }));
    fill(boxes[index], drawLid(game));
  }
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
