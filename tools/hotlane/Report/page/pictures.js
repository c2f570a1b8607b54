// Zooms a function's pictures, and marks one block in all of them.

// In pixels. Browsers fail to paint a much wider picture.
const WIDEST_STRIP = 30000;
const READABLE_BYTE = 1.5;

/** @returns {number} */
const stripWidth = () => Math.max(300, byId("main").clientWidth - 60);

/**
 * @param {"zoom" | "graphZoom"} key
 * @param {string} what
 * @returns {HTMLElement}
 */
function zoomButtons(key, what) {
  return html("div", { class: "zoom" },
    html("button", { "data-zoom": key, "data-by": 0.5, "aria-label": `Zoom out of ${what}` }, "−"),
    html("button", { "data-zoom": key, "data-by": 2, "aria-label": `Zoom in on ${what}` }, "+"));
}

/**
 * Stands in for a flow graph that lacks the block: its ways in above it, and its ways out below.
 * @param {Layout} shown
 * @param {number} id
 * @returns {Content}
 */
function neighbourhood(shown, id) {
  const most = 6, width = 420;
  const edges = (shown.after.position.has(id) ? shown.after : shown.before).edges.toSorted((a, b) => b.flow - a.flow);
  /** @type {(block: number, x: number, y: number) => SVGElement} */
  const box = (block, x, y) => shown.box(block, shown.blocks[block].frequency, x - 27, y - 11, 54, 22);
  /** @type {(near: "from" | "to", far: "from" | "to", y: number) => Content} */
  const row = (near, far, y) => edges.filter((edge) => edge[near] === id && edge[far] !== id).slice(0, most).map((edge, at, all) => {
    const x = (width * (at + 0.5)) / all.length;
    return [shown.line(edge, "edge", `M${x},${y}L${width / 2},100`), box(edge[far], x, y)];
  });
  return [heading("Flow graph", `B${id} and its neighbours`), html("div", { class: "pane", id: "graph" },
    svg("svg", { viewBox: `0 0 ${width} 200`, role: "img", "aria-label": "Flow graph", style: `width: ${100 * shown.graphZoom}%` },
      row("to", "from", 20), row("from", "to", 180), box(id, width / 2, 100)))];
}

/** @param {Element | null} node Scrolled to within its pane or strip, while the page stays put. */
function centre(node) {
  const pane = node?.closest(".pane, .strip");
  if (!node || !pane) return;
  const outer = pane.getBoundingClientRect(), inner = node.getBoundingClientRect();
  pane.scrollBy(inner.left + inner.width / 2 - outer.left - outer.width / 2, inner.top - outer.top - 70);
}

/**
 * @param {Layout} shown
 * @param {string} [stays] The id of the pane that was clicked in.
 */
function drawPictures(shown, stays) {
  const id = shown.picked;
  const isDrawn = id === null || (shown.drawing >= 0 && drawingOf(shown.drawing).nodes.some(([node]) => node === id));
  const { scrollLeft = 0, scrollTop = 0 } = (stays && document.getElementById(stays)) || {};
  byId("before").replaceWith(shown.strip(shown.before, stripWidth() * shown.zoom, "before"));
  byId("after").replaceWith(shown.strip(shown.after, stripWidth() * shown.zoom, "after"));
  byId("flow").replaceWith(html("div", { id: "flow" }, zoomButtons("graphZoom", "the graph"),
    isDrawn ? shown.graph() : neighbourhood(shown, id)));
  if (stays) document.getElementById(stays)?.scrollTo(scrollLeft, scrollTop);
  if (id === null) return centre(document.querySelector(`#graph [data-block="${shown.opensAt}"]`));

  shown.revealRow(id);
  for (const node of document.querySelectorAll(".picked")) node.classList.remove("picked");
  // Before layout, a copy was its original.
  for (const node of document.querySelectorAll(
    `[data-block="${id}"], [data-from="${id}"], #before [data-block="${shown.blocks[id].copyOf}"]`)) {
    node.classList.add("picked");
    if (node.hasAttribute("data-block") && node.closest(".pane, .strip")?.id !== stays) centre(node);
  }
}

/**
 * @param {Layout} shown
 * @param {number} zoom
 */
function zoomStrips(shown, zoom) {
  shown.zoom = Math.max(1, Math.min(zoom, WIDEST_STRIP / stripWidth()));
}

/**
 * Marks a block, and zooms in until its label can be read.
 * @param {Layout} shown
 * @param {number} id
 * @param {string} [stays]
 */
function pick(shown, id, stays) {
  shown.picked = id;
  const readable = (READABLE_BYTE * shown.length) / stripWidth();
  const zooms = readable > shown.zoom;
  if (zooms) zoomStrips(shown, readable);
  drawPictures(shown, zooms && (stays === "before" || stays === "after") ? undefined : stays);
}

/**
 * @param {Layout} shown
 * @param {HTMLElement} button
 */
function pressZoom(shown, button) {
  const { zoom: key, by } = button.dataset;
  if (key === "zoom") zoomStrips(shown, shown.zoom * Number(by));
  else shown.graphZoom = Math.max(0.25, Math.min(8, shown.graphZoom * Number(by)));
  drawPictures(shown, "blocks");
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-zoom="${key}"][data-by="${by}"]`))?.focus();
}
