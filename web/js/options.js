// A game's options in the set-up, and the presets that fill them in.

import { h, labelled, select, words } from "./dom.js";

const OWN = ""; // in place of a preset's name, when the options fit none

export class Options {
  #fields;
  #presets;
  #about = h("small.quiet");

  /** `kept` has the values of another `Options`, as when the cards have been changed. */
  constructor(game, kept = null) {
    this.game = game;
    this.#fields = game.options.map(drawField);
    const titleOf = ({ name }) => `${name === "defaults" ? "Default" : words(name)} rules`;
    this.#presets = select(
      [...game.presets.map((one) => [one.name, titleOf(one)]), [OWN, "House rules"]],
      OWN,
      {
        onchange: () => this.#use(this.#presets.value),
      },
    );
    const folded = h(
      "details",
      { oninput: () => this.#name() },
      h("summary", {}, "Options"),
      this.#fields.map((field) => field.element),
    );
    this.element = h(
      "div",
      {},
      game.presets.length > 1 && [labelled("Play by", this.#presets), this.#about],
      this.#fields.length > 0 && folded,
    );
    this.#use(game.usual_preset, kept ?? {});
  }

  get values() {
    return Object.fromEntries(this.#fields.map((field) => [field.name, field.read()]));
  }

  /** Those that differ from what the server would use. */
  get changed() {
    const { values } = this;
    const differing = this.game.options.filter(({ name, value }) => values[name] !== String(value));
    return Object.fromEntries(differing.map(({ name }) => [name, values[name]]));
  }

  #valuesOf(preset) {
    const usual = this.game.options.map(({ name, value }) => [name, value]);
    return { ...Object.fromEntries(usual), ...preset?.options };
  }

  #use(name, kept = {}) {
    const preset = this.game.presets.find((one) => one.name === name);
    if (!preset) return (this.element.querySelector("details").open = true);
    const values = { ...this.#valuesOf(preset), ...kept };
    for (const field of this.#fields) field.write(String(values[field.name]));
    return this.#name(preset);
  }

  /** Say which preset the options now make, if any. */
  #name(likely = null) {
    const { values } = this;
    const fits = (preset) =>
      Object.entries(this.#valuesOf(preset)).every(
        ([name, value]) => values[name] === String(value),
      );
    const preset = [likely, ...this.game.presets].filter(Boolean).find(fits);
    this.#presets.value = preset?.name ?? OWN;
    this.#about.textContent = preset?.about ?? "";
  }
}

/** Its value is read and written as text. */
function drawField({ name, value, values, range, about }) {
  const ticked = !values.length && typeof value === "boolean";
  const control = values.length
    ? select(values.map((word) => [word, words(word)]))
    : ticked
      ? h("input", { type: "checkbox" })
      : h("input", { type: "number", required: true, min: range?.[0], max: range?.[1] });
  control.dataset.title = words(name);
  return {
    name,
    element: labelled(words(name), control, about),
    read: () => String(ticked ? control.checked : control.value),
    write: (text) => (ticked ? (control.checked = text === "true") : (control.value = text)),
  };
}
