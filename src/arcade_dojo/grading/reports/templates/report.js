// The class report's table of students: sort it, search it, and narrow it to those behind a count.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const table = /** @type {HTMLTableElement} */ (byId("marks"));
const search = /** @type {HTMLInputElement} */ (byId("find"));
const rows = [...table.tBodies[0].rows];
const headings = [...table.querySelectorAll("th")];
const tiles = [...document.querySelectorAll("figure[data-row]")];
const { compare } = new Intl.Collator(undefined, { numeric: true });

/** The count that the address names, so that Back leaves it again. */
function chosenCount() {
  const counts = [...document.querySelectorAll("a[data-rows]")];
  return counts.find((link) => link.getAttribute("href") === location.hash);
}

function narrow() {
  const count = chosenCount();
  const wanted = count && new Set(count.getAttribute("data-rows")?.split(" ").map(Number));
  const typed = search.value.trim().toLowerCase();
  rows.forEach((row, index) => {
    const who = `${row.cells[0].textContent} ${row.cells[1].textContent}`.toLowerCase();
    row.hidden = !who.includes(typed) || (wanted !== undefined && !wanted.has(index));
  });
  for (const tile of tiles) {
    tile.toggleAttribute("hidden", Boolean(rows[Number(tile.getAttribute("data-row"))].hidden));
  }
  const shown = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown.`;
  const why = count ? `${count.getAttribute("title")}. ` : "";
  byId("showing").textContent = count || typed ? why + shown : "";
  byId("everyone").hidden = !count;
}

function followAddress() {
  search.value = "";
  narrow();
  if (chosenCount()) {
    byId("students").focus();
    byId("students").scrollIntoView();
  } else {
    // Rows that came back above it have moved it.
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }
}

/** @param {number} column */
function sortBy(column) {
  const sign = headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
  headings.forEach((heading) => heading.removeAttribute("aria-sort"));
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  /** @param {HTMLTableRowElement} row */
  const text = (row) => row.cells[column].textContent ?? "";
  /** @param {string} a @param {string} b */
  const order = (a, b) => (a && b && Number(a) - Number(b)) || compare(a, b);
  table.tBodies[0].append(...[...rows].sort((a, b) => sign * order(text(a), text(b))));
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
search.addEventListener("input", narrow);
addEventListener("hashchange", followAddress);
// Following the same count twice changes no address.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a") === chosenCount()) followAddress();
});
if (location.hash) followAddress();
