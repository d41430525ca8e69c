// A table's socket, opened again whenever it is lost.

import { tablePath } from "./api.js";

const QUIET_MS = 8000;
const ANSWER_MS = 3500;
const LONGEST_WAIT_MS = 3000;

export class Connection {
  #socket = null;
  #failures = 0;
  #heard = 0;
  #ended = false;
  #awaiting = null; // timers, until the server is heard from after a request

  /** `hear` gets each message, and `{type: "lost"}` when the line drops. */
  constructor(table, greeting, hear) {
    Object.assign(this, { table, greeting, hear });
    this.#open();
    setInterval(() => this.#check(), QUIET_MS / 4);
  }

  /** Send what a player asks for. A ping follows it, so that a dead line shows in seconds. */
  ask(message) {
    if (!this.send(message)) return false;
    this.#awaiting ??= [
      setTimeout(() => this.send({ type: "ping" }), ANSWER_MS / 4),
      setTimeout(() => this.#drop(), ANSWER_MS),
    ];
    return true;
  }

  #stopWaiting() {
    this.#awaiting?.forEach(clearTimeout);
    this.#awaiting = null;
  }

  send(message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  #open() {
    const address = new URL(tablePath(this.table, "socket"), location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    this.#heard = performance.now();
    socket.onopen = () => this.send(this.greeting());
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
  }

  #receive(message) {
    this.#heard = performance.now();
    this.#stopWaiting();
    if (message.type === "ping") return this.send({ type: "pong", word: message.word });
    if (message.type === "game") this.#failures = 0;
    if (message.type === "closed" && !message.retry) this.#ended = true;
    return this.hear(message);
  }

  // A phone that changes network loses its socket without being told.
  #check() {
    const quiet = performance.now() - this.#heard;
    if (!this.#socket || quiet < QUIET_MS) return;
    if (quiet > 2 * QUIET_MS && !document.hidden) this.#drop();
    else this.send({ type: "ping" });
  }

  #drop() {
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    const unanswered = Boolean(this.#awaiting);
    this.#stopWaiting();
    if (this.#ended) return;
    this.hear({ type: "lost", unanswered });
    setTimeout(() => this.#open(), Math.min(200 * 2 ** this.#failures++, LONGEST_WAIT_MS));
  }
}
