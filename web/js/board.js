// The table on the screen. It draws a scene, and knows nothing of sockets or of any game.

import { drawLarge, faces, isWordy } from "./cards.js";
import { closeDialogs, openDialog, showCard, showPile, showRules } from "./dialogs.js";
import { button, capital, fill, h, showScreen } from "./dom.js";
import { drawLayout } from "./layout.js";
import { holdFocus, onKey } from "./keyboard.js";
import { drawEntry, Log } from "./log.js";
import { glide, survey } from "./animation.js";
import { PIECES } from "./pieces.js";
import { titleOf } from "./places.js";
import { Recaps } from "./recaps.js";

const WIDTHS = [190, 172, 156, 142, 130, 118, 108, 98, 90, 82, 75, 68, 62]; // of a card, in pixels

const SMALLEST_WANTED = 98;
const ZOOMS = [2, 1.75, 1.55, 1.38, 1.24, 1.11, 1, 0.9, 0.8]; // of grids, beside the cards

const CRAMPED = matchMedia("(max-width: 600px), (max-height: 480px)"); // a phone, either way up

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
  recaps = new Recaps(() => this.draw(this.#scene));
  /** Above the table: news of the seats. */
  notices = h(".notices", { role: "status" });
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
    this.notices,
    this.#far,
    h(".bar", {}, this.clock, this.#prompt, this.choices),
    this.#near,
  );
  #scene = null;
  #size = 0;
  #zoom = ZOOMS.indexOf(1);
  #pointer = "mouse";

  /** The player's `hand` can `pick(move)` and `takeBack(index)`. `tools` go in the heading. */
  constructor(game, hand, ...tools) {
    Object.assign(this, { game, hand });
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
      this.recaps.element,
      this.#preview,
    );
    this.#listen();
  }

  show() {
    showScreen(this.element);
  }

  /** `scene` has a view, its standing, moves and picks, and the seats. `entries` are its news. */
  draw(scene, entries = [], { choices, newQuestion = false } = {}) {
    this.#scene = { ...scene, game: this.game, cramped: CRAMPED.matches };
    const [before, refocus] = [survey(this.#felt), holdFocus(this.element)];
    const { far, near } = drawLayout(this.#scene);
    const scrolled = this.#far.firstChild?.scrollTop ?? 0;
    fill(this.#far, far);
    fill(this.#near, near);
    fill(this.#preview);
    const where = [scene.standing.progress, scene.view.phase, capital(this.game.preset)];
    fill(this.#phase, where.filter(Boolean).join(" · "));
    this.say(scene.view.prompt);
    fill(
      this.#latest,
      h("span.unseen", {}, "Log: "),
      this.log.last(2).map(({ text }) => h("span", {}, text)),
    );
    if (choices) fill(this.choices, choices);
    // A close-up left open would go on showing a card that has been turned down.
    if (this.game.memory || newQuestion)
      closeDialogs(this.game.memory ? "dialog.look, dialog.choice" : "dialog.choice");
    this.element.classList.toggle("my-move", scene.moves.length > 0);
    this.element.classList.toggle("sending", Boolean(scene.sending));
    this.element.classList.toggle("cramped", CRAMPED.matches);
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

  /** Show at once that the move with this key is on its way. */
  markSent(key) {
    for (const card of this.#felt.querySelectorAll(".playable")) {
      card.classList.toggle(
        "sent",
        card.about.moves.some((move) => move.key === key),
      );
    }
    this.element.classList.add("sending");
  }

  /** Make the cards as large as will fit, and give grids the room that is left. */
  #fit() {
    const fitsWith = (property, value) => {
      this.element.style.setProperty(property, value);
      // On a phone, the other seats scroll rather than shrink the cards in question.
      const others = this.#far.firstChild;
      const yields =
        CRAMPED.matches && parseFloat(value) <= SMALLEST_WANTED && property === "--unit";
      return !overflows(this.#far) && (yields || !overflows(others));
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
    const racing = (card) =>
      this.#scene.view.decision?.kind === "race" && card.about.moves.length > 0;
    this.#felt.addEventListener("pointerdown", (event) => (this.#pointer = event.pointerType));
    onCard("pointerdown", (card, event) => {
      // A finger may be about to scroll; otherwise a hit counts from the moment it lands.
      const scrolls = event.pointerType === "touch" && overflows(this.#far);
      if (racing(card) && event.button === 0 && !scrolls) this.hand.pick(card.about.moves[0]);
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
    for (const type of ["resize", "cardfonts"])
      addEventListener(
        type,
        whenShown(() => this.draw(this.#scene)),
      );
  }

  #tap(about, racing, byTouch) {
    const { card, zone, moves, picked } = about;
    // A finger cannot hover to read a card.
    const mustRead = byTouch && !racing && Boolean(card && faces[card.face]?.text);
    // A pick that is still on offer is wanted again, as a card that is its own target is.
    if (picked >= 0 && (!moves.length || this.#scene.picks.complete)) this.hand.takeBack(picked);
    else if (moves.length === 1 && !mustRead) this.hand.pick(moves[0]);
    else if (moves.length) showCard(about, this.#scene, this.hand);
    else if (!card || this.element.matches(".racing") || this.#scene.paused) return;
    else if (zone.layout === "pile" && zone.cards.slice(0, -1).some((under) => under?.face)) {
      showPile(titleOf(zone, this.#scene), zone, this.#scene);
    } else if (card.face || card.marks) showCard(about, this.#scene);
  }

  #enlarge(element) {
    const { card, note } = element.about;
    fill(
      this.#preview,
      card && (isWordy(card) || card.marks) ? drawLarge(card, this.#scene, note) : null,
    );
  }

  #showLog() {
    const dialog = openDialog(
      "story",
      "What has happened",
      h("ol", {}, this.log.last(400).map(drawEntry)),
    );
    dialog.scrollTop = dialog.scrollHeight;
  }
}
