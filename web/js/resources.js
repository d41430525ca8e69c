// Amounts of resources: what a player holds, what is left in the supply, and what a card costs.
// Each resource has one colour everywhere, and always its name too.

import { h } from "./dom.js";

function drawAmount(name, amount, game) {
  const index = game.resources.findIndex((resource) => resource.name === name);
  return h(
    `span.amount${amount === 0 ? ".none" : ""}`,
    { "--hue": (20 + index * 137) % 360 },
    h("b", {}, amount ?? "?"),
    ` ${name.replaceAll("_", " ")}`,
  );
}

export function drawHoldings(seat, { game, view }) {
  const shown = game.resources.filter(({ name }) => name in view.variables);
  const draw = ({ name }) => drawAmount(name, view.variables[name][seat], game);
  return shown.length > 0 && h("p.amounts", {}, shown.map(draw));
}

export function drawSupply({ game, view }) {
  const shown = game.resources.filter(({ supply }) => supply && supply in view.variables);
  const draw = ({ name, supply }) => drawAmount(name, view.variables[supply], game);
  return shown.length > 0 && h("p.amounts", {}, h("span.quiet", {}, "Supply"), shown.map(draw));
}

/** A cost as the engine writes it, "1 clay, 2 wood". Nothing is drawn for no cost. */
export function drawCost(text, game) {
  return [...String(text).matchAll(/(\d+) ([^,]+)/g)].map(([, amount, name]) =>
    drawAmount(name.replaceAll(" ", "_"), amount, game),
  );
}
