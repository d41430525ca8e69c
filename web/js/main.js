import { showLobby } from "./lobby.js";
import { forgiveSlips } from "./slips.js";
import { TablePage } from "./table.js";

forgiveSlips();
const table = new URLSearchParams(location.search).get("table");
if (table) new TablePage(table.replace(/\W/g, "") || "none");
else showLobby();

// A page that the Back button restores has lost its socket, and a seat's link may differ only after the #.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("hashchange", () => location.reload());
