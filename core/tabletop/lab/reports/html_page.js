// Sorts a table by the heading that is chosen. Empty cells go last either way.
for (const heading of document.querySelectorAll("thead th")) {
  heading.addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const key = (row) => row.cells[heading.cellIndex].dataset.key;
    const rows = [...body.rows];
    const numbers = rows.every((row) => !Number.isNaN(Number(key(row))));
    const now = heading.getAttribute("aria-sort");
    const rising = now ? now === "descending" : !numbers;
    const order = (a, b) => (numbers ? a - b : a.localeCompare(b)) * (rising ? 1 : -1);
    rows.sort((a, b) => !key(a) - !key(b) || order(key(a), key(b)));
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
    body.append(...rows);
  });
}
