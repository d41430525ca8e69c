// The table on the screen. It draws a scene, and knows nothing of sockets or of any game.

import { drawLarge, isWordy } from "./cards.js";
import { closeDialogs, openDialog, showCard, showPile, showRules } from "./dialogs.js";
import { button, fill, h, showScreen } from "./dom.js";
import { drawLayout } from "./layout.js";
import { holdFocus, onKey } from "./keyboard.js";
import { drawEntry, Log } from "./log.js";
import { glide, survey } from "./animation.js";
import { PIECES } from "./pieces.js";
import { titleOf, verbOf } from "./places.js";

const WIDTHS = [190, 172, 156, 142, 130, 118, 108, 98, 90, 82, 75, 68, 62]; // of a card, in pixels

const ZOOMS = [2, 1.75, 1.55, 1.38, 1.24, 1.11, 1, 0.9, 0.8]; // of grids, beside the cards

const overflows = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** The index of the largest size that fits. From `at` it grows only by two, so as not to flicker. */
function largest(sizes, at, fits) {
  while (at > 1 && fits(sizes[at - 2])) at -= 1;
  while (!fits(sizes[at]) && at < sizes.length - 1) at += 1;
  return at;
}

export class Board {
  log = new Log();
  /** Below the prompt: the buttons of a live game, or a replay's controls. */
  choices = h(".choices");
  clock = h(".clock", { "aria-hidden": "true" });
  #phase = h("span.phase");
  #far = h(".far");
  #near = h(".near");
  #prompt = h("p.prompt");
  #latest = h("button.latest", { type: "button", onclick: () => this.#showLog() });
  #preview = h(".preview", { "aria-hidden": "true" });
  #felt = h(
    "main.felt",
    {},
    this.#far,
    h(".bar", {}, this.clock, this.#prompt, this.choices),
    this.#near,
  );
  #scene = null;
  #size = 0;
  #zoom = ZOOMS.indexOf(1);
  #pointer = "mouse";

  /** `play(move)` is called when a card is played. `tools` go in the heading. */
  constructor(game, play, ...tools) {
    Object.assign(this, { game, play });
    const home = h(
      "a.home",
      { href: "./", "aria-label": "All games" },
      h("img", { src: "icon.svg", alt: "" }),
    );
    const rules = button("Rules", () => showRules(game));
    const heading = h(
      "header.heading",
      {},
      home,
      h("h1", {}, game.name),
      this.#phase,
      h("nav", {}, rules, tools),
    );
    this.element = h(
      `.board.of-${game.back.outline}s${game.memory ? ".memory" : ""}`,
      {},
      heading,
      this.#latest,
      this.#felt,
      this.log.element,
      this.#preview,
    );
    this.#listen();
  }

  show() {
    showScreen(this.element);
  }

  /** `scene` has a view, its moves and the seats. `entries` are what happened since the last one. */
  draw(scene, entries = [], { choices, newQuestion = false } = {}) {
    const playedBy = (...card) => this.log.playedBy(scene.view, ...card);
    this.#scene = { ...scene, game: this.game, playedBy };
    const [before, refocus] = [survey(this.#felt), holdFocus(this.element)];
    const { far, near } = drawLayout(this.#scene);
    const scrolled = this.#far.firstChild?.scrollTop ?? 0;
    fill(this.#far, far);
    fill(this.#near, near);
    fill(this.#preview);
    fill(this.#phase, scene.view.phase);
    this.say(scene.view.prompt);
    fill(
      this.#latest,
      h("span.unseen", {}, "Log: "),
      this.log.entries.slice(-2).map(({ text }) => h("span", {}, text)),
    );
    if (choices) fill(this.choices, choices);
    // A close-up left open would go on showing a card that has been turned down.
    if (this.game.memory || newQuestion)
      closeDialogs(this.game.memory ? "dialog.look, dialog.choice" : "dialog.choice");
    this.element.classList.toggle("my-move", scene.moves.length > 0);
    this.element.classList.toggle("sending", Boolean(scene.sent));
    this.element.classList.toggle("racing", scene.view.decision?.kind === "race");
    this.#fit();
    const others = this.#far.firstChild;
    others.classList.toggle("scrolls", others.scrollHeight > others.clientHeight + 1);
    others.scrollTop = scrolled;
    glide(this.#felt, before, entries);
    refocus(newQuestion);
    if (newQuestion) this.#far.querySelector(".playable")?.scrollIntoView({ block: "nearest" });
  }

  say(prompt) {
    fill(this.#prompt, prompt);
  }

  /** Show at once that a move is on its way. */
  markSent(move) {
    for (const card of this.#felt.querySelectorAll(".playable")) {
      card.classList.toggle("sent", card.about.moves.includes(move));
    }
    this.element.classList.add("sending");
  }

  /** Make the cards as large as will fit, and give grids the room that is left. */
  #fit() {
    const fitsWith = (property, value) => {
      this.element.style.setProperty(property, value);
      return ![this.#far, this.#far.firstChild].some(overflows);
    };
    this.element.style.setProperty("--zoom", 1);
    this.#size = largest(
      WIDTHS,
      this.#size,
      (width) => width < innerWidth / 3.4 && fitsWith("--unit", `${width}px`),
    );
    this.element.style.setProperty("--unit", `${WIDTHS[this.#size]}px`);
    if (!this.#far.querySelector(".map")) return;
    this.#zoom = largest(ZOOMS, this.#zoom, (zoom) => fitsWith("--zoom", zoom));
  }

  #listen() {
    const onCard = (type, act) =>
      this.#felt.addEventListener(type, (event) => {
        const card = event.target.closest(PIECES);
        if (card) act(card, event);
      });
    // The second half of a double click would answer the next question unread.
    const once = (event) =>
      event.detail > 1 && this.element.matches(".my-move:not(.racing)") && event.stopPropagation();
    this.#felt.addEventListener("click", (event) => this.#pointer === "mouse" && once(event), true);
    const racing = (card) =>
      this.#scene.view.decision?.kind === "race" && card.about.moves.length > 0;
    this.#felt.addEventListener("pointerdown", (event) => (this.#pointer = event.pointerType));
    onCard("pointerdown", (card, event) => {
      // A finger may be about to scroll; otherwise a hit counts from the moment it lands.
      const scrolls = event.pointerType === "touch" && overflows(this.#far);
      if (racing(card) && event.button === 0 && !scrolls) this.play(card.about.moves[0]);
    });
    onCard("click", (card, event) =>
      this.#tap(card.about, racing(card), event.detail > 0 && this.#pointer !== "mouse"),
    );
    onCard("pointerover", (card, event) => event.pointerType === "mouse" && this.#enlarge(card));
    onCard("focusin", (card) => card.matches(":focus-visible") && this.#enlarge(card));
    for (const type of ["pointerout", "focusout"]) onCard(type, () => fill(this.#preview));
    const whenShown = (act) => (event) => this.element.isConnected && this.#scene && act(event);
    addEventListener(
      "keydown",
      whenShown((event) => onKey(event, this.element, () => showRules(this.game))),
    );
    addEventListener(
      "resize",
      whenShown(() => this.draw(this.#scene)),
    );
  }

  #tap(about, racing, byTouch) {
    const { card, zone, moves } = about;
    // A finger cannot hover, to read a card or to learn what playing it would do.
    const mustRead =
      byTouch &&
      !racing &&
      (Boolean(card && isWordy(card)) ||
        new Set(this.#scene.moves.filter((move) => move.target).map(verbOf)).size > 1);
    if (moves.length === 1 && !mustRead) this.play(moves[0]);
    else if (moves.length) showCard(about, this.#scene, this.play);
    else if (!card || this.element.matches(".racing") || this.#scene.paused) return;
    else if (zone.layout === "pile" && zone.cards.slice(0, -1).some((under) => under?.face)) {
      showPile(titleOf(zone, this.#scene), zone, this.#scene);
    } else if (card.face || card.marks) showCard(about, this.#scene);
  }

  #enlarge(element) {
    const { card } = element.about;
    fill(
      this.#preview,
      card && (isWordy(card) || card.marks) ? drawLarge(card, this.#scene) : null,
    );
  }

  #showLog() {
    const dialog = openDialog(
      "story",
      "What has happened",
      h("ol", {}, this.log.entries.slice(-400).map(drawEntry)),
    );
    dialog.scrollTop = dialog.scrollHeight;
  }
}
