// Shows the view that the address names, and answers the reader.

/** @type {Layout | null} */
let layout = null;
let lastFunction = 0;

/**
 * @param {number} index
 * @returns {Content}
 */
function functionView(index) {
  const f = functions[index];
  const why = f.withoutRecord ? "It ran, but has no record." : `Left to stock placement: ${f.leftToStock ?? "layout was turned off"}.`;
  return [html("h2", { class: "code", title: f.symbol }, f.name),
    html("p", { class: "faint" }, f.file && html("span", { title: f.file }, `${where(f.file, f.line)} · `),
      `rank ${index + 1} of ${functions.length}`, f.address != null && ` · at 0x${f.address.toString(16)}`),
    layout ? layout.view() : lead(why),
    f.dependencies && [heading("False dependencies"), dependencyTable(dependencies.filter((d) => d.function === index))]];
}

/**
 * @param {string | null} name
 * @returns {Content}
 */
function goneView(name) {
  return [html("h2", {}, "Not in this report"),
    lead(name ? [html("code", {}, name), " has been renamed, inlined or removed, or was left out."] : "The link names no function.")];
}

function show() {
  const address = new URLSearchParams(location.hash.slice(1));
  /** @type {Place | null} */
  const place = history.state;
  const finding = FINDINGS.find(({ name }) => address.has(name));
  const index = finding ? undefined : functionAt(address);
  lastFunction = index ?? lastFunction;
  layout = index !== undefined && functions[index].expectedTaken ? new Layout(functions[index], detailOf(index)) : null;
  byId("tabs").replaceChildren(html("a", { href: addressOf(lastFunction), "aria-current": finding ? null : "page" }, "Functions"),
    ...FINDINGS.map((each) => html("a", { href: `#${each.name}`, "aria-current": each === finding ? "page" : null }, each.label)));
  byId("main").replaceChildren(html("div", {}, finding ? finding.draw(address.get(finding.name))
    : index === undefined ? goneView(address.get("function")) : functionView(index)));
  byId("main").scrollTop = 0;
  markInList(index);
  if (layout) {
    const id = Number(address.get("block") ?? NaN);
    Object.assign(layout, { zoom: place?.zoom ?? 1, graphZoom: place?.graphZoom ?? 1, picked: layout.blocks[id] ? id : null });
    drawPictures(layout);
    if (layout.picked !== null && !place) pick(layout, id);
  }
  if (place) restorePlace(place);
  // In a narrow window the details lie below the list.
  else if (address.size > 0) byId("main").scrollIntoView();
}

/** @param {MouseEvent} event */
function clickInDetails(event) {
  const node = /** @type {Element} */ (event.target).closest("[data-block], [data-zoom]");
  if (!node || !layout) return;
  if (node instanceof HTMLButtonElement) return pressZoom(layout, node);
  const id = Number(node.getAttribute("data-block"));
  history.replaceState(null, "", addressOf(lastFunction, id));
  pick(layout, id, node.closest(".pane, .strip")?.id);
}

const taken = report.totals.expectedTaken;
if (taken.before > 0)
  byId("totals").textContent = `Expected taken branches: ${(taken.after / taken.before).toFixed(2)}× those with no layout; `
    + `floor ${(taken.floor / taken.before).toFixed(2)}×`;
if (report.totals.measured) Object.assign(byId("basis"), { textContent: `Measured: ${report.figures}`, title: "" });

history.scrollRestoration = "manual";
searchBox.oninput = search;
searchBox.onkeydown = byId("list").onkeydown = moveInList;
byId("list").onscroll = drawList;
byId("main").onclick = clickInDetails;
// A click on a link gets here before the browser follows it.
for (const kind of ["click", "scrollend"]) addEventListener(kind, () => savePlace(layout), { capture: kind !== "click" });
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === searchBox) return;
  searchBox.focus();
  event.preventDefault();
});
addEventListener("hashchange", show);
addEventListener("resize", () => {
  savePlace(layout);
  show();
});
show();
