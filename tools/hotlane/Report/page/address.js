// What the address says, and the reader's place on the page. A link names its function, so it outlives the ranking:
// #function=SYMBOL&file=FILE&nth=N&block=ID, where the file and N only tell namesakes apart.

/** @typedef {{scrolls: Record<string, number[]>, rows: number, zoom?: number, graphZoom?: number}} Place */

const bySymbol = Map.groupBy(functions.keys(), (index) => functions[index].symbol ?? functions[index].name);

/**
 * @param {string} symbol
 * @param {string | null} file
 * @returns {number[]}
 */
function namesakes(symbol, file) {
  return (bySymbol.get(symbol) ?? []).filter((index) => file === null || where(functions[index].file) === file);
}

/**
 * @param {number} index
 * @param {number | null} [block]
 * @returns {string}
 */
function addressOf(index, block) {
  const symbol = functions[index].symbol ?? functions[index].name;
  const parts = new URLSearchParams({ function: symbol });
  if (namesakes(symbol, null).length > 1) parts.set("file", where(functions[index].file));
  const nth = namesakes(symbol, parts.get("file")).indexOf(index);
  if (nth > 0) parts.set("nth", String(nth));
  if (block != null) parts.set("block", String(block));
  return `#${parts}`;
}

/**
 * @param {URLSearchParams} address
 * @returns {number | undefined} Nothing if this report lacks the function.
 */
function functionAt(address) {
  if (address.size === 0) return 0;
  return namesakes(address.get("function") ?? "", address.get("file"))[Number(address.get("nth"))];
}

/** @returns {[string, Element][]} */
function scrollers() {
  return [document.documentElement, ...document.querySelectorAll("main, .pane[id], .strip")].map((node) => [node.id, node]);
}

/** @returns {number} */
const rowsShown = () => document.querySelector("main tbody")?.childElementCount ?? 0;

/**
 * Keeps the place in the history entry, for Back, Forward and a redrawing.
 * @param {Layout | null} shown
 */
function savePlace(shown) {
  const scrolls = Object.fromEntries(scrollers().map(([id, node]) => [id, [node.scrollLeft, node.scrollTop]]));
  history.replaceState({ scrolls, rows: rowsShown(), zoom: shown?.zoom, graphZoom: shown?.graphZoom }, "");
}

/** @param {Place} place */
function restorePlace(place) {
  const more = document.querySelector("main table + button");
  while (more instanceof HTMLElement && !more.hidden && rowsShown() < place.rows) more.click();
  for (const [id, node] of scrollers()) if (id in place.scrolls) node.scrollTo(place.scrolls[id][0], place.scrolls[id][1]);
}
