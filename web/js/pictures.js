// Drawing the pictures of docs/faces.md as SVG.

const SCALE = 1000; // browsers will not lay out text that is a fraction of a pixel high
const FONT = 'system-ui, "Segoe UI", Roboto, sans-serif';
const SMALL_PRINT = 0.1;
const GROWTH = 1.35; // a card on a screen is smaller than one in the hand

const ruler = document.createElement("canvas").getContext("2d");
const drawn = new WeakMap();
const clips = new Map();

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
    const draw = (item) => ({ path, text, art: (box) => image(box, art) })[item.kind](item);
    const frame = { viewBox: `0 0 ${SCALE} ${SCALE * picture.height}`, "aria-hidden": "true" };
    drawn.set(picture, svg("svg", frame, path(edge), ...picture.items.map(draw)));
  }
  return drawn.get(picture).cloneNode(true);
}

function path({ d, fill, stroke, pen, clip }) {
  if (clip && !clips.has(clip)) {
    clips.set(clip, `clip-${clips.size}`);
    const outline = svg("clipPath", { id: clips.get(clip) }, svg("path", { d: clip }));
    document.getElementById("clips").append(outline);
  }
  return svg("path", {
    d,
    fill: fill ?? "none",
    stroke,
    "stroke-width": pen,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    "clip-path": clip && `url(#${clips.get(clip)})`,
    transform: `scale(${SCALE})`,
  });
}

function image({ box }, href) {
  const [x, y, width, height] = box.map((length) => length * SCALE);
  return svg("image", { href, x, y, width, height, preserveAspectRatio: "xMidYMid slice" });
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
