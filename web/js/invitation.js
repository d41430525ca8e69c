// The link to a table, and the private one to a seat, to copy or to scan.

import { ask, tablePath } from "./api.js";
import { openDialog } from "./dialogs.js";
import { button, capital, fill, h } from "./dom.js";
import { svg } from "./pictures.js";

const QUIET_ZONE = 4; // the blank margin that a QR code needs, in its dots

function drawLink(link, label) {
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": label,
    onfocus: () => field.select(),
  });
  const copy = button("Copy", async () => {
    field.select();
    // The clipboard API is missing on a home network, which has no HTTPS.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    fill(copy, copied || document.execCommand("copy") ? "Copied" : "Copy it by hand");
  });
  return h(".link", {}, field, copy);
}

export async function drawInvitation(table) {
  const draw = ({ link, local }) => [
    h("img", { src: tablePath(table, "qr.svg"), alt: "The link as a QR code" }),
    drawLink(link, "Link to this table"),
    local &&
      h(
        "p.quiet",
        {},
        "This link works on this computer only. For phones on your network, start the server with --host 0.0.0.0.",
      ),
  ];
  const failed = (error) => capital(error.message);
  return h(".invitation", {}, await ask(tablePath(table, "invitation")).then(draw, failed));
}

/** The way to open one's seat on another device. It is never in sight beside the invitation. */
export function drawSeatCode(table, token) {
  const show = async () => {
    const warning = h(
      "p",
      {},
      "Whoever scans this or has its link plays as you and sees your cards.",
    );
    const content = await ask(tablePath(table, "seat-code"), { token }).then(
      ({ link, rows }) => [warning, drawCode(rows), drawLink(link, "Private link to your seat")],
      (error) => capital(error.message),
    );
    openDialog("private", "Private: for you only", h(".invitation", {}, content));
  };
  return button("Move my seat to another device", show, ".secretive");
}

function drawCode(rows) {
  const dots = rows.flatMap((row, y) =>
    [...row].flatMap((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : [])),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const frame = { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`, role: "img" };
  const label = { "aria-label": "Your private link as a QR code", "shape-rendering": "crispEdges" };
  return svg("svg", { ...frame, ...label }, svg("path", { d: dots.join("") }));
}
