// Building the page. Text only ever becomes a text node, so a name can never be markup.

/** h("button.main", {onclick}, "Deal"). Null, undefined and false are left out. */
export function h(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (!present(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

const present = (value) => value !== null && value !== undefined && value !== false;

export function button(label, onclick, kind = "") {
  return h(`button${kind}`, { type: "button", onclick }, label);
}

export function select(choices, chosen, attributes = {}) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, choices.map(option));
}

export function labelled(label, control, about) {
  return h("label.field", {}, h("span", {}, label, about ? h("small", {}, about) : null), control);
}

export function showScreen(...children) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(document.getElementById("screen"), children);
}

/** Ask again for the pictures that did not arrive. */
export function reloadPictures() {
  for (const image of document.images)
    if (image.complete && !image.naturalWidth) image.setAttribute("src", image.src);
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A name from a ruleset as words: "play_area" is "Play area". */
export const words = (name) => capital(String(name).replaceAll("_", " "));

export function toast(...content) {
  const toasts = document.getElementById("toasts");
  const note = h(".toast", {}, content);
  toasts.append(note);
  if (toasts.children.length > 2) toasts.firstChild.remove();
  // Shown afresh as a popover, it lies over any dialog that is open.
  toasts.togglePopover?.(false);
  toasts.togglePopover?.(true);
  setTimeout(() => note.remove(), 5000);
}

/** Say something to a screen reader. It replaces what was said before. */
export function announce(text) {
  document.getElementById("spoken").textContent = text;
}

export function showNotice(text, ...buttons) {
  const home = h("a.button", { href: "./" }, "All games");
  showScreen(
    h(
      "main.notice",
      {},
      h("p", { role: "alert" }, capital(text)),
      h(".buttons", {}, buttons, home),
    ),
  );
}
