// Sheets that lie over the table: the rules, a card, a pile.

import { drawBody, drawLarge, nameOfCard, spoken } from "./cards.js";
import { button, h, words } from "./dom.js";
import { useOf } from "./places.js";

/** Open a dialog in place of any other. Escape, its ×, or a tap outside closes it. */
export function openDialog(kind, title, ...content) {
  closeDialogs();
  const close = h(
    "button.close",
    { type: "button", "aria-label": "Close", onclick: () => dialog.close() },
    "×",
  );
  const dialog = h(
    `dialog.${kind}`,
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    h(".inner", { tabindex: -1 }, h("header", {}, h("h2", {}, title), close), content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs(kind = "dialog") {
  for (const dialog of document.querySelectorAll(kind)) dialog.close();
}

export function drawRules(game) {
  const paragraphs = (game.rules || game.about || "This game has no rules in words.").split(
    /\n\s*\n|(?<=\.)\n/,
  );
  return [
    paragraphs.map((text) => h("p", {}, text)),
    game.credit ? h("p.quiet", {}, game.credit) : null,
  ];
}

export function showRules(game) {
  const setting = ({ name, value, about }) =>
    h(
      "li",
      {},
      h("b", {}, `${words(name)}: ${{ true: "yes", false: "no" }[value] ?? value}`),
      about ? ` — ${about}` : "",
    );
  const keys = [
    ["Tab", "the cards, squares and zones that you can pick, and the buttons"],
    ["← → ↑ ↓", "every card and square, zone by zone"],
    ["Enter", "pick a card or read it, and then confirm"],
    ["Backspace", "take back a pick"],
    ["0–9", "go to the choice that is this number"],
    ["O", "put a recap away"],
    ["1–9, P", "hit or pass in a race"],
    ["?", "these rules"],
  ];
  openDialog(
    "rules",
    game.name,
    drawRules(game),
    game.options.length > 0 && [
      h("h3", {}, `At this table${game.preset && `: ${game.preset}`}`),
      h("ul", {}, game.options.map(setting)),
    ],
    h(
      ".keys",
      {},
      h("h3", {}, "Keys"),
      h(
        "ul",
        {},
        keys.map(([key, use]) => h("li", {}, h("b", {}, key), ` ${use}`)),
      ),
    ),
  );
}

/** A card close up, or an empty square or a zone by its name, with a button for each move. */
export function showCard({ card, name, moves, note }, scene, hand) {
  const choose = (move) => {
    const onclick = () => hand.pick(move, { sure: true });
    return h(
      "button.main",
      { type: "button", autofocus: true, onclick },
      useOf(move) || "Choose it",
    );
  };
  const title = card ? nameOfCard(card) : name;
  openDialog(
    `close-up.${moves.length ? "choice" : "look"}`,
    title,
    card && drawLarge(card, scene, note),
    moves.length > 0 && h("p.quiet", {}, scene.view.prompt),
    h(".buttons", {}, moves.map(choose)),
  );
}

export function showPile(title, zone, scene) {
  const draw = (card) => {
    const element = button(
      drawBody(card, scene),
      () => showCard({ card, moves: [] }, scene),
      ".bare",
    );
    element.setAttribute("aria-label", spoken(card, scene));
    return element;
  };
  openDialog(
    "pile.look",
    `${title}, from the top`,
    h(".spread", {}, zone.cards.filter(Boolean).reverse().map(draw)),
  );
}
