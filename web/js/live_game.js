// A game as it is played: views come in, picks are tried, and moves go out.

import { tablePath } from "./api.js";
import { Board } from "./board.js";
import { spoken } from "./cards.js";
import { drawChoices } from "./choices.js";
import { closeDialogs } from "./dialogs.js";
import { announce, button, capital, fill, h, toast } from "./dom.js";
import { told } from "./log.js";
import { inWords } from "./recaps.js";
import { Replay } from "./replay.js";
import { refreshSheet, showSheet } from "./score_sheet.js";
import { drawAbsences, refreshSeats, showSeats } from "./seats.js";
import { noteAnswer } from "./slips.js";

const PRESS_MS = 500;
const VERDICTS = ["right", "wrong"];

export class Live {
  #latest = null; // the last "view" message
  #drawn = null; // the last one that was drawn
  #gesture = null; // the last "gesture" message for its turn
  #unshown = []; // entries of the log that the screen has not caught up with
  #sent = null; // what is on its way: the `key` of a move, and whether it is `final` or `sure`
  #asked = null; // the turn on the screen, and when it appeared
  #held = null;
  #paused = false;
  #playedOn = false; // to answer the next question is to have seen the recaps
  #isFirst = true; // the next view is the first on its socket
  #hand = {
    pick: (move, how) => this.#pick(move, how),
    takeBack: (index = -1) => this.#send({ type: "take_back", index }, {}),
    confirm: () => this.#confirm(),
  };

  /** `table` has the id, the token, the latest seats, `send` and `rematch`. */
  constructor(table, game) {
    Object.assign(this, { table, game });
    this.board = new Board(
      game,
      this.#hand,
      button("Seats", () => showSeats(table, game)),
    );
    this.board.show();
    // A card drawn afresh between press and release would lose the click.
    this.board.element.addEventListener(
      "pointerdown",
      () => this.#timed() || this.#held || this.#hold(PRESS_MS, {}),
    );
    addEventListener("pointerup", () => this.#held && this.#hold(50, this.#held));
  }

  view(message) {
    const first = this.#isFirst;
    this.#isFirst = false;
    if (message.turn !== this.#latest?.turn || first) {
      if (this.#sent && message.turn === this.#latest.turn)
        toast("Your move did not reach the table. Make it again.");
      [this.#sent, this.#gesture] = [null, null];
    }
    if (message.turn !== this.#latest?.turn && this.#playedOn) this.board.recaps.dismiss();
    this.#playedOn &&= message.turn === this.#latest?.turn;
    this.#latest = { ...message, arrived: performance.now() };
    this.#paused = false;
    this.board.log.write(message.log_start, [...message.log, ...(message.ending ?? [])]);
    this.board.recaps.add(message.recaps);
    this.#unshown = first ? [] : [...this.#unshown, ...message.log];
    if (this.#timed()) this.#release();
    else this.redraw();
  }

  gesture(message) {
    if (message.turn !== this.#latest.turn) return;
    const { keys, complete } = message.picks;
    const sure = this.#sent?.sure && complete && keys.length === 1;
    [this.#gesture, this.#sent] = [message, this.#sent?.final ? this.#sent : null];
    if (sure) return this.#confirm();
    this.#draw();
    const { prompt } = message.view ?? this.#latest.view;
    announce([message.picks.summary, complete ? "Confirm, or go back" : prompt].join(". "));
  }

  /** The rest before a race: the table as it was, with how the last one ended. */
  interval({ log_start: start, log }) {
    this.board.log.write(start, log);
    const verdicts = log.filter(({ event }) => VERDICTS.includes(event)).map(({ text }) => text);
    const prompt = start && verdicts.length ? verdicts.join(" · ") : "Get ready…";
    [this.#paused, this.#asked] = [true, null];
    fill(this.board.clock);
    if (this.#drawn) {
      const { view, standing } = this.#drawn;
      const still = { view: { ...view, waiting: [], prompt }, standing, moves: [], paused: true };
      this.board.draw({ ...still, seats: this.table.seats }, [], { choices: [] });
    } else this.board.say(prompt);
    announce(prompt);
  }

  refused(reason) {
    [this.#sent, this.#gesture] = [null, null];
    toast(capital(reason));
    this.redraw();
  }

  /** Picks are forgotten with a socket, and a move may have been lost. The next view tells. */
  reconnected() {
    this.#isFirst = true;
  }

  /** Someone has come or gone, or has set up a rematch. */
  reseated() {
    refreshSeats(this.table, this.game);
    if (this.#latest?.sheet) refreshSheet(this.#endings(false));
    fill(this.board.notices, drawAbsences(this.table, this.game));
    this.redraw();
  }

  redraw() {
    if (this.#held) this.#held.overdue = true;
    else if (this.#latest && !this.#paused) this.#draw();
  }

  #timed() {
    return Boolean(this.#latest?.clock);
  }

  /** Leave the screen as it is for a while, and then draw whatever is overdue. */
  #hold(ms, hold) {
    clearTimeout(this.#held?.timer);
    this.#held = hold;
    hold.timer = setTimeout(() => (hold.overdue ? this.#release() : (this.#held = null)), ms);
  }

  #release() {
    clearTimeout(this.#held?.timer);
    this.#held = null;
    this.redraw();
  }

  #draw() {
    const { turn, clock, recaps = [] } = this.#latest;
    const { view, moves, hint, standing } = this.#gesture?.view ? this.#gesture : this.#latest;
    const fresh = this.#drawn !== this.#latest;
    const entries = this.#unshown.splice(0);
    const justEnded = view.result && !this.#drawn?.view.result;
    const picks = this.#gesture?.picks;
    const step = `${turn} ${picks?.keys}`;
    const newQuestion = moves.length > 0 && this.#asked?.step !== step;
    const prompt = standing.result || view.prompt;
    const scene = { view: { ...view, prompt }, moves, hint, standing, picks };
    Object.assign(scene, { seats: this.table.seats, sent: this.#sent?.key });
    const choices = view.result ? this.#endings(true) : drawChoices(scene, this.#hand);
    this.#drawn = this.#latest;
    if (newQuestion && clock) closeDialogs("dialog.look, dialog.story");
    this.board.draw({ ...scene, sending: Boolean(this.#sent) }, entries, { choices, newQuestion });
    if (newQuestion)
      this.#asked = { turn, step, at: performance.now() - 1000 * (clock?.missed ?? 0) };
    document.title = `${moves.length ? "Your move · " : ""}${this.game.name}`;
    if (!fresh) return;
    this.#windClock();
    const lines = told(entries).map(({ text }) => text);
    const news = new Set([...lines.slice(-8), ...recaps.flatMap(inWords)]);
    announce([...news, prompt, ...this.#inSight()].join(". "));
    if (justEnded)
      setTimeout(
        () => this.board.element.isConnected && this.#showSheet(),
        entries.length ? 1400 : 0,
      );
  }

  /** A memory game's log names no cards, so a screen reader is told what lies face up. */
  #inSight() {
    const { view } = this.#latest;
    const zones = this.game.memory ? view.zones.filter((zone) => zone.layout !== "pile") : [];
    const say = (zone) => (card, slot) =>
      card?.face ? `${zone.title} ${slot + 1}: ${spoken(card, { view, game: this.game })}` : [];
    return zones.flatMap((zone) => zone.cards.flatMap(say(zone)));
  }

  #windClock() {
    const { view, clock, arrived } = this.#latest;
    const hand = clock?.left ? h("span") : null;
    fill(this.board.clock, hand);
    const left = Math.max(0, 1000 * clock?.left - (performance.now() - arrived));
    hand?.animate(
      { scale: [`${Math.min(1, left / (1000 * view.decision.seconds))} 1`, "0 1"] },
      { duration: left, fill: "both" },
    );
  }

  /** A pick that is `sure` was made in two steps already, and needs no confirming by itself. */
  #pick({ key, kind }, { sure = false } = {}) {
    if (!this.#timed()) {
      const named = kind === "option" || kind === "pass"; // it may be sent as it stands
      return this.#send({ type: "pick", key }, { key, sure, named });
    }
    const racing = this.#latest.view.decision.kind === "race";
    const reaction = racing && this.#asked ? Math.round(performance.now() - this.#asked.at) : null;
    return this.#send({ type: "move", key, reaction_ms: reaction }, { key, final: true });
  }

  #confirm() {
    const { keys } = this.#gesture.picks;
    this.#send({ type: "confirm", keys }, { key: keys.at(-1), final: true });
  }

  #send(message, sent) {
    if (this.#sent || this.#paused || !this.#asked) return;
    if (!this.table.send({ ...message, turn: this.#asked.turn })) return;
    [this.#sent, this.#playedOn] = [sent, true];
    closeDialogs("dialog.choice");
    this.board.markSent(sent.key);
    if (sent.final || sent.named) noteAnswer();
  }

  #showSheet() {
    const { sheet, standing } = this.#latest;
    showSheet(standing.result, sheet, this.#endings(false), this.board.recaps.shown);
    this.board.recaps.dismiss();
  }

  #endings(withSheet) {
    const { table, game, board } = this;
    const { view } = this.#latest;
    const replay = () =>
      new Replay(table.id, game, view.names, () => (board.show(), this.redraw()));
    const joining = view.seat === null ? "Watch the rematch" : "Join the rematch";
    return [
      table.next && h("span.news", { role: "status" }, "A rematch is ready"),
      (table.next || view.seat !== null) &&
        button(table.next ? joining : "Rematch", () => table.rematch(), ".main"),
      withSheet && button("Scores", () => this.#showSheet()),
      button("Replay", replay),
      h("a.button", { href: tablePath(table.id, "save"), download: true }, "Download"),
    ];
  }
}
