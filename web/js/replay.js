// Stepping through a finished game, as one seat or with every card shown.

import { ask, tablePath } from "./api.js";
import { Board } from "./board.js";
import { faces } from "./cards.js";
import { announce, button, capital, fill, h, select, toast } from "./dom.js";
import { told } from "./log.js";

const STEP_MS = 900;

export class Replay {
  #frames = [];
  #steps = 1;
  #at = 0;
  #timer = null;
  #slider = h("input", { type: "range", min: 0, value: 0, "aria-label": "Move" });
  #toggle = button("Play", () => this.#run(!this.#timer), ".main");

  constructor(table, game, names, leave) {
    this.table = table;
    this.board = new Board(
      game,
      null,
      button("Leave replay", () => (this.#run(false), leave())),
    );
    const viewers = [["all", "Every card"], ...names.map((name, seat) => [seat, `As ${name}`])];
    const viewer = select(viewers, "all", {
      "aria-label": "Whose view",
      onchange: () => this.#load(viewer.value),
    });
    this.#slider.addEventListener("input", () => this.#go(Number(this.#slider.value)));
    const [back, next] = [
      button("Back", () => this.#go(this.#at - 1)),
      button("Next", () => this.#go(this.#at + 1)),
    ];
    fill(this.board.choices, back, this.#toggle, next, this.#slider, viewer);
    this.board.show();
    this.#load("all");
  }

  async #load(seat) {
    const frames = (this.#frames = []);
    try {
      do {
        const part = await ask(tablePath(this.table, `replay?seat=${seat}&start=${frames.length}`));
        if (frames !== this.#frames) return;
        Object.assign(faces, part.faces);
        frames.push(...part.frames);
        this.#steps = part.steps;
        this.#slider.max = part.steps - 1;
        if (this.#at < frames.length) this.#go(this.#at);
      } while (frames.length < this.#steps);
    } catch (error) {
      toast(capital(error.message));
    }
  }

  #go(step) {
    if (!this.#frames.length) return;
    const at = Math.max(0, Math.min(step, this.#frames.length - 1));
    const { view, log, standing } = this.#frames[at];
    const onward = at === this.#at + 1;
    this.#slider.value = this.#at = at;
    if (onward) this.board.log.write(this.board.log.entries.length, log);
    else
      this.board.log.write(
        0,
        this.#frames.slice(0, at + 1).flatMap((frame) => frame.log),
      );
    const prompt = standing.result || `Move ${at} of ${this.#steps - 1}`;
    this.board.draw({ view: { ...view, prompt }, standing, moves: [] }, onward ? log : []);
    announce([prompt, ...told(log).map((entry) => entry.text)].join(". "));
    if (view.result) this.#run(false);
  }

  #run(on) {
    clearInterval(this.#timer);
    this.#timer = on ? setInterval(() => this.#go(this.#at + 1), STEP_MS) : null;
    fill(this.#toggle, on ? "Pause" : "Play");
  }
}
