// A game as it is played: views come in, and moves go out.

import { tablePath } from "./api.js";
import { Board } from "./board.js";
import { drawFace, faces, spoken } from "./cards.js";
import { drawChoices } from "./choices.js";
import { closeDialogs } from "./dialogs.js";
import { announce, button, capital, fill, h, toast } from "./dom.js";
import { applied, beforeClearing } from "./freeze_frames.js";
import { showInvitation } from "./invitation.js";
import { Replay } from "./replay.js";
import { showSheet, verdictOf } from "./score_sheet.js";

const LINGER_MS = 850;
const PRESS_MS = 500;
const VERDICTS = ["right", "wrong"];

export class Live {
  #latest = null; // the last "view" message
  #drawn = null; // the last one that was drawn
  #shown = null; // the view on the screen, which may be an interim one
  #unshown = []; // entries of the log that the screen has not caught up with
  #sent = null;
  #asked = null; // the turn on the screen, and when it appeared
  #held = null;
  #paused = false;

  /** `table` has the id, the token, the latest seats, `send` and `rematch`. */
  constructor(table, game) {
    Object.assign(this, { table, game });
    const invite = button("Invite", () => showInvitation(table.id, table.token));
    this.board = new Board(game, (move) => this.#play(move), invite);
    this.board.show();
    // A card drawn afresh between press and release would lose the click.
    this.board.element.addEventListener(
      "pointerdown",
      () => this.#timed() || this.#held || this.#hold(PRESS_MS, { byPress: true }),
    );
    addEventListener("pointerup", () => this.#held?.byPress && this.#hold(50, this.#held));
  }

  view(message) {
    const first = !this.#latest || message.log_start < this.board.log.entries.length;
    if (message.turn !== this.#latest?.turn) this.#sent = null;
    this.#latest = { ...message, arrived: performance.now() };
    this.#paused = false;
    this.board.log.write(message.log_start, message.log);
    this.#unshown = first ? [] : [...this.#unshown, ...message.log];
    if (!first) message.log.filter((entry) => entry.event === "showed").forEach(glimpse);
    if (this.#timed()) this.#release();
    else this.redraw();
  }

  /** The rest before a race: show how the last one ended. */
  interval({ log_start: start, log }) {
    this.board.log.write(start, log);
    const verdicts = log
      .filter((entry) => VERDICTS.includes(entry.event))
      .map((entry) => entry.text);
    const prompt = start && verdicts.length ? verdicts.join(" · ") : "Get ready…";
    [this.#paused, this.#asked] = [true, null];
    fill(this.board.clock);
    if (this.#shown) this.#interim(start ? log : [], prompt);
    else this.board.say(prompt);
    announce(prompt);
  }

  refused(reason) {
    this.#sent = null;
    toast(capital(reason));
    this.redraw();
  }

  /** A move that was on its way may have been lost. The next view tells. */
  reconnected() {
    this.#sent = null;
  }

  redraw() {
    if (this.#held) this.#held.overdue = true;
    else if (this.#latest && !this.#paused) this.#catchUp();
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

  #catchUp() {
    const lingers = this.#shown && !this.#timed() && !this.game.memory;
    const count = lingers ? beforeClearing(this.#shown, this.#unshown) : 0;
    if (!count) return this.#draw();
    this.#interim(this.#unshown.splice(0, count), "…");
    return this.#hold(LINGER_MS, { overdue: true });
  }

  #interim(entries, prompt) {
    this.#shown = { ...applied(this.#shown, entries), prompt };
    this.board.draw(
      { view: this.#shown, moves: [], seats: this.table.seats, paused: true },
      entries,
      { choices: [] },
    );
  }

  #draw() {
    const { view, moves, turn, clock } = this.#latest;
    const fresh = this.#drawn !== this.#latest;
    const [entries, justEnded] = [
      this.#unshown.splice(0),
      view.result && !this.#drawn?.view.result,
    ];
    const newQuestion = moves.length > 0 && this.#asked?.turn !== turn;
    const prompt = view.result ? verdictOf(view) : view.prompt;
    const scene = { view: { ...view, prompt }, moves, seats: this.table.seats, sent: this.#sent };
    const choices = view.result
      ? this.#endings(true)
      : drawChoices({ ...scene, game: this.game }, (move) => this.#play(move));
    [this.#shown, this.#drawn] = [view, this.#latest];
    if (newQuestion && clock) closeDialogs("dialog.look, dialog.story");
    this.board.draw(scene, entries, { choices, newQuestion });
    if (newQuestion) this.#asked = { turn, at: performance.now() - 1000 * (clock?.missed ?? 0) };
    document.title = `${moves.length ? "Your move · " : ""}${this.game.name}`;
    if (!fresh) return;
    this.#windClock();
    announce(
      [...entries.slice(-8).map((entry) => entry.text), prompt, ...this.#inSight()].join(". "),
    );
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

  #play(move) {
    if (this.#sent || this.#paused || !this.#asked) return;
    const reaction = Math.round(performance.now() - this.#asked.at);
    const racing = this.#latest.view.decision?.kind === "race";
    const message = {
      type: "move",
      turn: this.#asked.turn,
      key: move.key,
      reaction_ms: racing ? reaction : null,
    };
    if (!this.table.send(message)) return;
    this.#sent = move.key;
    closeDialogs("dialog.choice");
    this.board.markSent(move);
  }

  #showSheet() {
    showSheet(this.#latest.view, this.#latest.sheet, this.#endings(false));
  }

  #endings(withSheet) {
    const { table, game, board } = this;
    const { view } = this.#latest;
    const replay = () =>
      new Replay(table.id, game, view.names, () => (board.show(), this.redraw()));
    const rematch = table.next
      ? view.seat === null
        ? "Watch the rematch"
        : "Join the rematch"
      : "Rematch";
    return [
      (table.next || view.seat !== null) && button(rematch, () => table.rematch(), ".main"),
      withSheet && button("Scores", () => this.#showSheet()),
      button("Replay", replay),
      h("a.button", { href: tablePath(table.id, "save"), download: true }, "Download"),
    ];
  }
}

/** Cards that were shown for an instant would otherwise be only a line of the log. */
function glimpse(entry) {
  const shown = entry.cards.filter((item) => item.face).slice(0, 6);
  if (shown.length)
    toast(
      entry.text,
      h(
        ".spread",
        {},
        shown.map((item) => drawFace(faces[item.face])),
      ),
    );
}
