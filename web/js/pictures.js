// Drawing the pictures of docs/faces.md as SVG.

import { fitted } from "./rich_text.js";

const SCALE = 1000; // browsers will not lay out text that is a fraction of a pixel high
const FONT = 'system-ui, "Segoe UI", Roboto, sans-serif';
const FITS = { cover: "xMidYMid slice", contain: "xMidYMid meet", stretch: "none" };
const SMALL_PRINT = 0.1;
const GROWTH = 1.35; // a card on a screen is smaller than one in the hand

const ruler = document.createElement("canvas").getContext("2d");
let drawn = new WeakMap();
const clips = new Map();
addEventListener("cardfonts", () => (drawn = new WeakMap()));

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export function drawPicture(picture, art = null) {
  if (!drawn.has(picture)) {
    const edge = { d: picture.edge, fill: picture.ground, stroke: null, pen: 0, clip: null };
    const { files = {} } = picture;
    const kinds = {
      path,
      text: (item) => (isRich(item) ? drawRich(item, files) : text(item)),
      art: (item) => image(item, art),
      image: (item) => image(item, files[item.source]),
    };
    const frame = { viewBox: `0 0 ${SCALE} ${SCALE * picture.height}`, "aria-hidden": "true" };
    const items = picture.items.map((item) => kinds[item.kind](item));
    // Art runs on past the cut.
    const cut = { "clip-path": clipTo(picture.edge, `scale(${SCALE})`) };
    drawn.set(picture, svg("svg", frame, path(edge), svg("g", cut, ...items)));
  }
  return drawn.get(picture).cloneNode(true);
}

function clipTo(d, transform = null) {
  const key = `${transform} ${d}`;
  if (!clips.has(key)) {
    clips.set(key, `clip-${clips.size}`);
    const outline = svg("clipPath", { id: clips.get(key) }, svg("path", { d, transform }));
    document.getElementById("clips").append(outline);
  }
  return `url(#${clips.get(key)})`;
}

// The browser lays out all but plain Latin text, as it knows where other scripts may break.
const isRich = (item) => "font" in item || /[\u0590-\u1fff\u2e80-\uffff]/.test(item.text);

function drawRich(item, files) {
  const [x, y, width, height] = item.box.map((length) => length * SCALE);
  const grows = item.size < SMALL_PRINT && item.text.length > 12 && !item.bold;
  const size = item.size * SCALE * (grows ? GROWTH : 1);
  const words = fitted(item, files, { width, height, size, least: item.min_size * SCALE });
  const transform = item.turned ? `rotate(180 ${x + width / 2} ${y + height / 2})` : null;
  return svg("foreignObject", { x, y, width, height, transform }, words);
}

function path({ d, fill, stroke, pen, clip }) {
  return svg("path", {
    d,
    fill: fill ?? "none",
    stroke,
    "stroke-width": pen,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "clip-path": clip && clipTo(clip),
    transform: `scale(${SCALE})`,
  });
}

function image({ box, fit = "cover" }, href) {
  const [x, y, width, height] = box.map((length) => length * SCALE);
  return href ? svg("image", { href, x, y, width, height, preserveAspectRatio: FITS[fit] }) : "";
}

function text(item) {
  const [left, top, width, height] = item.box.map((length) => length * SCALE);
  const { size, lines } = fit(item, width, height);
  const x = left + { left: 0, center: width / 2, right: width }[item.align];
  const first = top + (height - 1.2 * size * lines.length) / 2 + 0.95 * size;
  const style = {
    fill: item.color,
    "font-family": FONT,
    "font-size": size,
    "font-weight": item.bold ? 700 : 400,
    "font-style": item.italic ? "italic" : "normal",
    "text-anchor": { left: "start", center: "middle", right: "end" }[item.align],
    transform: item.turned ? `rotate(180 ${left + width / 2} ${top + height / 2})` : null,
  };
  const row = (line, number) => svg("text", { x, y: first + 1.2 * size * number }, line);
  return svg("g", style, ...lines.map(row));
}

/** The largest size at which a text fits. Words are broken, and then lines dropped, only at the smallest. */
function fit(item, width, height) {
  const smallest = item.min_size * SCALE;
  const grows = item.size < SMALL_PRINT && item.text.length > 2;
  for (
    let size = item.size * SCALE * (grows ? GROWTH : 1);
    ;
    size = Math.max(smallest, size * 0.94)
  ) {
    ruler.font = `${item.italic ? "italic " : ""}${item.bold ? 700 : 400} ${size}px ${FONT}`;
    const fits = (line) => ruler.measureText(line).width <= width;
    const lines = item.text.split("\n").flatMap((part) => wrap(part, fits, size <= smallest));
    const room = Math.max(1, Math.floor(height / (1.2 * size) + 0.01));
    if (lines.length <= room && lines.every(fits)) return { size, lines };
    if (size <= smallest)
      return { size, lines: [...lines.slice(0, room - 1), `${lines[room - 1]}…`] };
  }
}

function wrap(paragraph, fits, breakWords) {
  const pieces = paragraph
    .split(/(?= )/)
    .flatMap((word) => (breakWords && !fits(word) ? [...word] : [word]));
  const lines = [""];
  for (const piece of pieces) {
    if (!lines.at(-1) || fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece.trimStart());
  }
  return lines;
}
