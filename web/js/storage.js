// What the browser keeps: a player's name, and the token of their seat at each table.
// A tab's own copy comes first, so that two tabs can hold two seats.

const STORES = ["sessionStorage", "localStorage"];

function read(key) {
  try {
    return STORES.map((store) => window[store].getItem(key)).find((value) => value !== null) ?? "";
  } catch {
    return ""; // storage is switched off
  }
}

function write(key, value, stores = STORES) {
  try {
    for (const store of stores) window[store].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

export const lastName = () => read("tabletop:name");
export const keepName = (name) => write("tabletop:name", name);
export const leaveSeat = (table) => write(`tabletop:seat:${table}`, "", STORES.slice(0, 1));

/** Keep a token, and give the table's address. With no storage the address carries it. */
export function keepSeat(table, token) {
  const kept = !token || write(`tabletop:seat:${table}`, token);
  return `?table=${encodeURIComponent(table)}${kept ? "" : `#${token}`}`;
}

/** This tab's token. One that came after the # of a seat's link is taken out of the address. */
export function tokenFor(table) {
  const token = location.hash.slice(1) || read(`tabletop:seat:${table}`);
  history.replaceState(null, "", keepSeat(table, token));
  return token;
}
