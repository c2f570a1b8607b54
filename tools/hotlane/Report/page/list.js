// The list of functions. Only the rows in sight exist.

const ROW_HEIGHT = 44;
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
let matches = [...functions.keys()];
/** @type {number | undefined} The function on show. */
let current;
/** @type {string[] | undefined} */
let haystacks;

/** @type {(f: FunctionReport) => number} */
const rankedBy = (f) => (report.totals.measured ? f.measured ?? 0 : f.expectedCost);

function drawList() {
  const list = byId("list"), first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - 5);
  const scale = Math.log1p(functions.reduce((most, f) => Math.max(most, rankedBy(f)), 0)) || 1;
  byId("rows").style.height = `${matches.length * ROW_HEIGHT}px`;
  byId("rows").replaceChildren(...matches.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 10).map((index, at) => {
    const f = functions[index];
    // The arrow keys move within the list, so Tab can leave it.
    return html("a", { class: "row", href: addressOf(index), tabindex: -1, title: f.name, style: `top: ${(first + at) * ROW_HEIGHT}px`,
      "aria-current": index === current ? "true" : null },
    html("span", { class: "code" }, f.name), figure(f.expectedTaken || report.totals.measured ? number(rankedBy(f)) : "stock"),
    faint(where(f.file, f.line)), html("span", { class: "meter" }, html("i", { style: `width: ${(100 * Math.log1p(rankedBy(f))) / scale}%` })));
  }));
  const basis = report.totals.measured ? report.figures
    : `the expected cost that remains, ${report.totals.profiled ? "over the profile's run" : "weighed by estimated heat"}`;
  byId("count").textContent = `${count(matches.length, "function")}, by ${basis}`;
}

/** @param {number | undefined} index */
function markInList(index) {
  current = index;
  const list = byId("list"), top = matches.indexOf(index ?? -1) * ROW_HEIGHT;
  drawList();
  if (top >= 0) list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
}

function search() {
  haystacks ??= functions.map((f) => `${f.name}\n${f.symbol ?? ""}\n${f.file ?? ""}`.toLowerCase());
  const words = searchBox.value.toLowerCase().split(/\s+/);
  matches = haystacks.flatMap((text, index) => (words.every((word) => text.includes(word)) ? [index] : []));
  byId("list").scrollTop = 0;
  drawList();
}

/** @param {KeyboardEvent} event */
function moveInList(event) {
  const searching = event.target === searchBox;
  const by = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
  if (by === undefined || matches.length === 0) return;
  location.hash = addressOf(matches[Math.max(0, Math.min(matches.length - 1, matches.indexOf(current ?? -1) + by))]);
  if (!searching) byId("list").focus();
  event.preventDefault();
}
