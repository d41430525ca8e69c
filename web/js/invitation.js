// The link to a table, to copy or to scan.

import { ask, tablePath } from "./api.js";
import { openDialog } from "./dialogs.js";
import { button, capital, fill, h } from "./dom.js";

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

/** With a `token`, there is also a link that opens this seat on another device. */
export function drawInvitation(table, token = "") {
  const element = h(".invitation");
  const draw = ({ link, local }) => [
    h("img", { src: tablePath(table, "qr.svg"), alt: "The link as a QR code" }),
    drawLink(link, "Link to this table"),
    local &&
      h(
        "p.quiet",
        {},
        "This link works on this computer only. For phones on your network, start the server with --host 0.0.0.0.",
      ),
    token
      ? h(
          "details",
          {},
          h("summary", {}, "Move your seat to another device"),
          h("p.quiet", {}, "Whoever has this link sees your cards."),
          drawLink(`${link}#${token}`, "Link to your seat"),
        )
      : null,
  ];
  ask(tablePath(table, "invitation")).then(
    (answer) => fill(element, draw(answer)),
    (error) => fill(element, capital(error.message)),
  );
  return element;
}

export function showInvitation(table, token) {
  openDialog("invite", "Invite someone to watch", drawInvitation(table, token));
}
