// One table, from its waiting room to its rematch.

import { faces } from "./cards.js";
import { Connection } from "./connection.js";
import { button, capital, h, showNotice, toast } from "./dom.js";
import { Live } from "./live_game.js";
import { keepSeat, tokenFor } from "./storage.js";
import { WaitingRoom } from "./waiting_room.js";

export class TablePage {
  seats = [];
  next = null;
  #game = null;
  #room = null;
  #live = null;
  #wantsRematch = false;
  #offline = h(".offline", { role: "status" });

  constructor(id) {
    this.id = id;
    this.connection = new Connection(id, tokenFor(id), (message) => this.#hear(message));
    document.body.append(this.#offline);
  }

  get token() {
    return this.connection.token;
  }

  send(message) {
    const sent = this.connection.send(message);
    if (!sent) toast("Not connected: that was not sent");
    return sent;
  }

  rematch() {
    this.#wantsRematch = true;
    if (this.next) location.assign(keepSeat(this.next, this.token));
    else this.send({ type: "rematch" });
  }

  #hear(message) {
    Object.assign(faces, message.faces);
    switch (message.type) {
      case "game":
        this.#offline.textContent = "";
        this.#live?.reconnected();
        document.title = (this.#game = message.game).name;
        return;
      case "seats":
        return this.#seat(message);
      case "seated":
        this.connection.token = message.token;
        return history.replaceState(null, "", keepSeat(this.id, message.token));
      case "view":
        return this.#live.view(message);
      case "interval":
        return this.#live.interval(message);
      case "refused":
        return this.#live ? this.#live.refused(message.reason) : toast(capital(message.reason));
      case "lost":
        this.#offline.textContent ||= "Reconnecting…";
        return;
      case "closed":
        this.#offline.textContent = message.retry
          ? `${capital(message.reason)}. Reconnecting…`
          : "";
        if (!message.retry)
          showNotice(
            message.reason,
            button("Try again", () => location.reload(), ".main"),
          );
    }
  }

  #seat(message) {
    const rematched = message.rematch && !this.next && this.#live;
    [this.seats, this.next] = [message.seats, message.rematch];
    if (this.next && this.#wantsRematch) return this.rematch();
    if (rematched) toast("A rematch is ready");
    if (message.dealt) return (this.#live ??= new Live(this, this.#game)).redraw();
    this.#room ??= new WaitingRoom(this.id, this.#game, (wish) => this.send(wish));
    return this.#room.draw(message);
  }
}
