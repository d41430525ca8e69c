// Who sits where: inviting others, moving one's seat, and what to do about someone who has gone.

import { openDialog } from "./dialogs.js";
import { button, fill, h, labelled, words } from "./dom.js";
import { drawInvitation, drawSeatCode } from "./invitation.js";
import { drawToken } from "./layout.js";
import { heldSeats, lastName, useSeat } from "./storage.js";

export const usualBot = (game) => (game.bots.includes("normal") ? "normal" : game.bots[0]);

export function nameField() {
  return h("input", {
    name: "name",
    required: true,
    maxlength: 24,
    autocomplete: "nickname",
    value: lastName(),
  });
}

export function drawJoining(table) {
  const name = nameField();
  const onsubmit = (event) => {
    event.preventDefault();
    table.sit(name.value);
  };
  return h("form", { onsubmit }, labelled("Your name", name), h("button.main", {}, "Take a seat"));
}

/** A seat in a list, with these buttons. */
export function drawSeat(table, number, ...buttons) {
  const { name, bot, here, stand_in: standIn, open } = table.seats[number];
  if (!name) return h("li.plate.free", {}, h("span.token"), "Empty seat");
  const usual = number === table.seat ? "you" : bot ? "bot" : here ? "here" : "away";
  const note = standIn ? `${standIn} is playing` : open ? "open to a friend" : usual;
  return h(
    "li.plate",
    {},
    drawToken(name, number),
    h("bdi", {}, name),
    h("small", {}, note),
    buttons,
  );
}

/** Buttons for the other seats that this browser holds here. */
export function drawOtherSeats(table) {
  const names = table.seats.flatMap((seat) => [seat.name, seat.stand_in]);
  return heldSeats()
    .filter((held) => held.table === table.id && held.token !== table.token)
    .filter((held) => names.includes(held.name))
    .map(({ token, name }) =>
      button(`Switch to ${name}'s seat`, () => useSeat(table.id, token) && location.reload()),
    );
}

function drawHandOver(table, game, number) {
  const { can_go: canGo, bots_only: botsOnly, stand_in: standIn, open } = table.seats[number];
  const own = number === table.seat;
  const give = (label, to) => button(label, () => table.send({ type: "vacate", seat: number, to }));
  const bot = usualBot(game);
  return (
    table.seat !== null &&
    (own || canGo) && [
      standIn !== `${words(bot)} bot` && give(own ? "Leave it to a bot" : "Give it to a bot", bot),
      !open && !botsOnly && give(own ? "Leave it to a friend" : "Offer it to a friend", "human"),
    ]
  );
}

/** Above the table: each seat that nobody is playing, and what can be done about it. */
export function drawAbsences(table, game) {
  const draw = ({ name, can_go: canGo, open, stand_in: standIn, bot_plays: botPlays }, number) => {
    if (table.seat === null)
      return open && [`${name}'s seat is free.`, button("Take it", () => showSeats(table, game))];
    const news = open ? `${name}'s seat is open to a friend.` : `${standIn || name} is away.`;
    const invite = open && button("Invite", () => showSeats(table, game));
    return canGo && !botPlays && [news, invite, drawHandOver(table, game, number)];
  };
  return table.seats.map(draw).map((content) => content && h("p.absence", {}, content));
}

const drawSeats = (table, game) =>
  table.seats.map((_, number) =>
    drawSeat(table, number, h(".buttons", {}, drawHandOver(table, game, number))),
  );

/** It opens whole: a part that came later would move the buttons under a finger. */
export async function showSeats(table, game) {
  const invitation = await drawInvitation(table.id);
  openDialog(
    "seating",
    "Seats",
    h("ol.seats", {}, drawSeats(table, game)),
    table.seat === null && table.seats.some((seat) => seat.open) && drawJoining(table),
    drawOtherSeats(table),
    h("h3", {}, "Invite someone"),
    invitation,
    table.token ? drawSeatCode(table.id, table.token) : null,
  );
}

export function refreshSeats(table, game) {
  const list = document.querySelector("dialog.seating .seats");
  if (list) fill(list, drawSeats(table, game));
}
