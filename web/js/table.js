// One table, from its waiting room to its rematch.

import { faces } from "./cards.js";
import { Connection } from "./connection.js";
import { button, capital, h, reloadPictures, showNotice, toast } from "./dom.js";
import { Live } from "./live_game.js";
import { reloadFonts } from "./rich_text.js";
import { dropSeats, keepName, keepSeat, newToken, tokensFor, useSeat } from "./storage.js";
import { WaitingRoom } from "./waiting_room.js";

const UNANSWERED = "The table did not answer, so that may not have arrived. ";

export class TablePage {
  seats = [];
  seat = null;
  next = null;
  #greeting;
  #linked = location.hash.slice(1); // a seat's link, which counts only if the server knows it
  #wanted = null; // the token for a seat that has been asked for
  #game = null;
  #room = null;
  #live = null;
  #wantsRematch = false;
  #offline = h(".offline", { role: "status" });

  constructor(id) {
    [this.id, this.#greeting] = [id, tokensFor(id)];
    this.connection = new Connection(
      id,
      () => this.#greeting,
      (message) => this.#hear(message),
    );
    document.body.append(this.#offline);
  }

  get token() {
    return this.seat === null ? "" : this.#greeting.token;
  }

  send(message) {
    const sent = this.connection.ask(message);
    if (!sent) toast("Not connected: that was not sent");
    return sent;
  }

  /** The token is ours before the server hears of it, so a lost answer loses no seat. */
  sit(name) {
    keepName(name);
    const token = (this.#wanted ??= newToken());
    this.#greeting = { token, others: [] };
    useSeat(this.id, token);
    this.send({ type: "sit", name, token });
  }

  rematch() {
    this.#wantsRematch = true;
    if (this.next) location.assign(keepSeat(this.next, this.token, this.seats[this.seat]?.name));
    else this.send({ type: "rematch" });
  }

  #hear(message) {
    Object.assign(faces, message.faces);
    switch (message.type) {
      case "game":
        this.#offline.textContent = "";
        if (this.#game) this.#reconnected();
        document.title = (this.#game = message.game).name;
        return;
      case "seats":
        return this.#seated(message);
      case "seated":
        this.#greeting = { token: message.token, others: [] };
        return;
      case "view":
      case "gesture":
      case "interval":
        return this.#live[message.type](message);
      case "refused":
        return this.#live ? this.#live.refused(message.reason) : toast(capital(message.reason));
      case "lost":
        this.#offline.textContent ||= `${message.unanswered ? UNANSWERED : ""}Reconnecting…`;
        return;
      case "closed":
        return this.#closed(message);
    }
  }

  #reconnected() {
    this.#live?.reconnected();
    reloadPictures();
    reloadFonts();
  }

  #closed({ reason, retry }) {
    this.#offline.textContent = retry ? `${capital(reason)}. Reconnecting…` : "";
    const again = button("Open it again", () => location.reload(), ".main");
    if (!retry) showNotice(reason, again);
  }

  #seated(message) {
    const [had, hadToken] = [this.seat, this.token];
    [this.seats, this.seat, this.next] = [message.seats, message.seat, message.rematch];
    this.#remember(hadToken);
    if (this.#live && had !== this.seat) return location.reload(); // it is another's table now
    if (this.next && this.#wantsRematch) return this.rematch();
    if (message.dealt) return (this.#live ??= new Live(this, this.#game)).reseated();
    this.#room ??= new WaitingRoom(this, this.#game);
    return this.#room.draw();
  }

  #remember(hadToken) {
    const { id, token, seats, seat } = this;
    if (this.#linked && this.#linked !== token)
      toast("That link opens no seat here. It may have been cut short.");
    if (hadToken && !token) dropSeats((held) => held.table === id && held.token === hadToken);
    if (token || hadToken) [this.#greeting, this.#wanted] = [{ token, others: [] }, null];
    this.#linked = "";
    history.replaceState(null, "", keepSeat(id, token, seats[seat]?.stand_in || seats[seat]?.name));
  }
}
