// What the browser keeps: a player's name, and the tokens of the seats that it holds.
// A tab also remembers which of them is its own, so that two tabs can hold two seats.

const SEATS = "tabletop:seats";
const MOST_SEATS = 60;
const MOST_OFFERED = 12;
const NOBODY = "-"; // a tab's token while it waits to seat another player

function read(store, key) {
  try {
    return window[store].getItem(key) ?? "";
  } catch {
    return ""; // storage is switched off
  }
}

function write(store, key, value) {
  try {
    window[store].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

const tabKey = (table) => `tabletop:seat:${table}`;

export const lastName = () => read("localStorage", "tabletop:name");
export const keepName = (name) => write("localStorage", "tabletop:name", name);

/** Each has a `table`, a `token` and perhaps a `name`. The last one used comes first. */
export function heldSeats() {
  try {
    return JSON.parse(read("localStorage", SEATS)).filter((seat) => seat.table && seat.token);
  } catch {
    return [];
  }
}

export function holdSeat(table, token, name = "") {
  const isSame = (seat) => seat.table === table && seat.token === token;
  const held = heldSeats();
  const seat = { table, token, name: name || (held.find(isSame)?.name ?? "") };
  const seats = [seat, ...held.filter((other) => !isSame(other))].slice(0, MOST_SEATS);
  return write("localStorage", SEATS, JSON.stringify(seats));
}

export function dropSeats(isGone) {
  write("localStorage", SEATS, JSON.stringify(heldSeats().filter((seat) => !isGone(seat))));
}

/** Make a seat this tab's, and give the table's address. With no storage that carries the token. */
export function keepSeat(table, token, name = "") {
  const kept = !token || [holdSeat(table, token, name), useSeat(table, token)].some(Boolean);
  return `?table=${encodeURIComponent(table)}${kept ? "" : `#${token}`}`;
}

export const useSeat = (table, token) => write("sessionStorage", tabKey(table), token);
export const useNoSeat = (table) => useSeat(table, NOBODY);

/** A token for a seat that is about to be taken. */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * What to greet a table with: the `token` of a seat's link or of this tab, and `others` to try.
 * Those of other tables are among them, as a rematch keeps its players' tokens.
 */
export function tokensFor(table) {
  const [linked, own] = [location.hash.slice(1, 101), read("sessionStorage", tabKey(table))];
  if (own === NOBODY && !linked) return { token: "", others: [] };
  const held = heldSeats().sort((a, b) => (b.table === table) - (a.table === table));
  const earlier = read("localStorage", tabKey(table)); // where the first release kept a seat
  const others = new Set([own, earlier, ...held.map((seat) => seat.token)]);
  return { token: linked || own, others: [...others].filter(Boolean).slice(0, MOST_OFFERED) };
}
