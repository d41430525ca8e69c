// A card's text with its icons, emphasis and font, at the largest size that fits its box.

import { h } from "./dom.js";

const SERIF = '"Libertinus Serif", Georgia, "Times New Roman", serif';
const fonts = new Map(); // by address

function loadFont(address, family) {
  const font = new FontFace(family, `url(${address})`);
  fonts.set(address, font);
  document.fonts.add(font);
  font.load().then(
    () => dispatchEvent(new Event("cardfonts")),
    () => {},
  );
}

/** Ask again for the fonts that did not arrive. */
export function reloadFonts() {
  for (const [address, font] of fonts) {
    if (font.status !== "error") continue;
    document.fonts.delete(font);
    loadFont(address, font.family);
  }
}

/** A font that is still on its way is measured as the usual one, and fitted again when it comes. */
function familyOf(font, files) {
  const address = files[font];
  if (!address) return font === "serif" ? SERIF : "";
  if (!fonts.has(address)) loadFont(address, `card-${fonts.size}`);
  return `${fonts.get(address).family}, sans-serif`;
}

export function fitted(item, files, { width, height, size, least }) {
  const drawRun = ({ text, bold, italic, icon }) => {
    if (files[icon]) return h("img", { src: files[icon], alt: "" });
    return h(`span${bold ? ".bold" : ""}${italic ? ".italic" : ""}`, {}, icon ? ` ${text}` : text);
  };
  const lines = h("div", { dir: "auto" }, (item.runs ?? [{ text: item.text }]).map(drawRun));
  const box = h(`.card-words${item.bold ? ".bold" : ""}${item.italic ? ".italic" : ""}`, {}, lines);
  Object.assign(box.style, {
    width: `${width}px`,
    height: `${height}px`,
    color: item.color,
    fontFamily: familyOf(item.font, files),
    textAlign: { left: "start", right: "end" }[item.align] ?? "center",
    alignItems: item.top ? "start" : "safe center",
  });
  document.body.append(box);
  for (; ; size *= 0.94) {
    box.style.fontSize = `${Math.max(size, least)}px`;
    if (size <= least || (lines.offsetHeight <= height + 1 && lines.scrollWidth <= width + 1))
      break;
  }
  box.classList.toggle("broken", size <= least);
  box.remove();
  return box;
}
