
// Draws a function from the JSON in the page. Users' text only ever becomes a text node or an attribute's value.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report").textContent);
const functions = report.functions;
const dependencies = functions.flatMap((f, index) => (f.dependencies ?? []).map((d) => ({ ...d, function: index })));

/** Returns a reader of the element's lines, each of which is parsed only when it is asked for. */
function jsonLines(id) {
  let lines;
  return (index) => JSON.parse((lines ??= byId(id).textContent.split("\n"))[index]);
}
const detailOf = jsonLines("details");
const drawingOf = jsonLines("drawings");

// Elements and words.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value != null) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const faint = (...text) => html("span", { class: "faint" }, text);
const tag = (word) => html("span", { class: `tag ${word}` }, word);
const heading = (text, note) => html("h3", {}, text, note && faint(note));

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const number = (x) => (x > 0 && x < 0.001 ? "<0.001" : x >= 1e15 ? x.toExponential(1) : compact.format(x < 1 ? x.toFixed(3) : x));
const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
// Rounding ties to even keeps the two sides of a branch at 100 together.
const share = (digits) => new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: digits, roundingMode: "halfEven" });
const [whole, tenths] = [share(0), share(1)];
const percent = (p) => (p < 0.001 ? "<0.1%" : p > 0.999 ? ">99.9%" : (p < 0.01 || p > 0.99 ? tenths : whole).format(p));
const where = (file, line) => (file ? file.split("/").pop() + (line ? `:${line}` : "") : "");
const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const sum = (values) => values.reduce((a, b) => a + b, 0);

/** A table that adds its rows a few hundred at a time. `reveal(n)` makes sure that row n is there. */
function table(titles, items, rowOf) {
  const step = 300;
  const body = html("tbody");
  const more = html("button");
  let shown = 0;
  const reveal = (index) => {
    while (shown <= index && shown < items.length) for (const item of items.slice(shown, (shown += step))) fill(body, {}, [rowOf(item)]);
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${items.length - shown} left)`;
  };
  more.onclick = () => reveal(shown);
  reveal(0);
  const head = html("thead", {}, html("tr", {}, titles.map((title) => html("th", {}, title))));
  return Object.assign(html("div", {}, html("table", {}, head, body), more), { reveal });
}
const cells = (...contents) => contents.map((content) => html("td", {}, content));

// One function's layout.

const HEAT = [[226, 232, 240], [254, 232, 170], [253, 174, 87], [233, 92, 45], [165, 22, 32]];

/** Colours on a logarithmic scale, from a thousandth of the hottest block's frequency. */
function heatColours(frequency, hottest) {
  const level = frequency > 0 ? Math.max(0, Math.min(1, 1 + Math.log10(frequency / hottest) / 3)) ** 1.5 : 0;
  const at = Math.min(Math.floor(level * (HEAT.length - 1)), HEAT.length - 2);
  const part = level * (HEAT.length - 1) - at;
  const rgb = HEAT[at].map((value, i) => Math.round(value + (HEAT[at + 1][i] - value) * part));
  return { paint: `rgb(${rgb})`, ink: level > 0.68 ? "#fff" : "#1f1e1c" };
}

/** An order of blocks with its edges. `flowOf` gives a block's frequency and arms in that order. */
function arrange(order, flowOf) {
  const position = new Map(order.map((id, at) => [id, at]));
  const edges = order.flatMap((from, at) => {
    const { frequency, arms = [], indirect = [] } = flowOf(from);
    const edge = (isIndirect) => ([to, p]) =>
      ({ from, to, p, flow: frequency * p, indirect: isIndirect, taken: isIndirect || order[at + 1] !== to });
    return [...arms.map(edge(false)), ...indirect.map(edge(true))];
  });
  const fallsOut = new Set(edges.filter((e) => !e.taken).map((e) => e.from));
  return { order, position, edges, fallsOut, flowOf };
}

class Layout {
  constructor(f, detail) {
    Object.assign(this, detail, { f, zoom: 1, graphZoom: 1, picked: null });
    const originals = this.blocks.flatMap((b, id) => (b.copyOf == null ? [id] : []));
    this.before = arrange(originals, (id) => this.blocks[id].before ?? this.blocks[id]);
    this.after = arrange(this.traces.flat(), (id) => this.blocks[id]);
    this.hottest = largest(originals.map((id) => this.before.flowOf(id).frequency));
    this.widest = largest(this.before.edges.map((e) => e.flow)) || 1;
    this.padding = new Map(this.aligned.map((a) => [a.block, a]));
  }

  box(id, frequency, x, y, width, height) {
    const b = this.blocks[id];
    const { paint, ink } = heatColours(frequency, this.hottest);
    const label = [`B${id}`, `${id}`].find((text) => text.length * 6.2 + 2 < width);
    const tip = `B${id}: ${number(frequency)} runs per call, ${b.bytes} bytes\n${where(b.file ?? this.f.file, b.line)}  ${b.text ?? ""}`;
    return svg("g", { "data-block": id, class: width < 6 ? "thin" : b.copyOf != null ? "copy" : null },
      svg("rect", { x, y, width, height, rx: Math.min(3, width / 4), fill: paint }, svg("title", {}, tip)),
      label && svg("text", { x: x + width / 2, y: y + height / 2, fill: ink }, label));
  }

  line(edge, kind, d, extra = {}) {
    const weight = Math.min(1, Math.sqrt(edge.flow / this.widest));
    const classes = [kind, edge.taken && "taken", edge.indirect && "indirect"].filter(Boolean).join(" ");
    return svg("path", { d, class: classes, "data-from": edge.from, "stroke-width": 0.7 + 3.3 * weight, opacity: 0.4 + 0.55 * weight, ...extra },
      svg("title", {}, `B${edge.from} → B${edge.to}: ${percent(edge.p)}, ${number(edge.flow)} per call, ${edge.taken ? "taken" : "falls through"}`));
  }

  /** The blocks in address order, with forward branches as arcs above and backward ones below. */
  strip(side, pixels, name) {
    const maxArcs = 300, height = 20, gap = 2;
    const units = (s) => sum(s.order.map((id) => this.blocks[id].bytes + 6 + (s.fallsOut.has(id) ? 0 : gap)));
    this.length = Math.max(units(this.before), units(this.after));
    const scale = Math.min(5 * this.zoom, (pixels - 8) / this.length);
    let x = 4;
    const spans = new Map(side.order.map((id) => {
      const span = { x, width: (this.blocks[id].bytes + 6) * scale };
      x += span.width + (side.fallsOut.has(id) ? 0 : gap * scale);
      return [id, span];
    }));
    const taken = side.edges.filter((e) => e.taken && spans.has(e.to)).sort((a, b) => b.flow - a.flow);
    let above = 0, below = 0;
    const arcs = taken.slice(0, maxArcs).reverse().map((e) => {
      const source = spans.get(e.from), target = spans.get(e.to);
      const from = source.x + source.width - Math.min(3, source.width / 2), to = target.x + Math.min(3, target.width / 2);
      const forward = side.position.get(e.to) > side.position.get(e.from);
      const rise = 6 + 40 * Math.sqrt(Math.abs(to - from) / pixels);
      if (forward) above = Math.max(above, rise);
      else below = Math.max(below, rise);
      return this.line(e, "arc", `M${from},${forward ? 0 : height}A${Math.abs(to - from) / 2},${rise} 0 0 1 ${to},${forward ? 0 : height}`);
    });
    // In a very large function, one block stands for all those in its pixel.
    const perPixel = new Map();
    for (const id of side.order) {
      const pixel = Math.floor(spans.get(id).x), rival = perPixel.get(pixel);
      if (rival == null || side.flowOf(id).frequency > side.flowOf(rival).frequency) perPixel.set(pixel, id);
    }
    const picked = [this.picked, this.blocks[this.picked]?.copyOf].filter((id) => spans.has(id)).slice(0, 1);
    const boxes = [...[...perPixel.values()].filter((id) => id !== picked[0]), ...picked].map((id) =>
      this.box(id, side.flowOf(id).frequency, spans.get(id).x, 0, Math.max(1, spans.get(id).width), height));
    const marks = side === this.after && this.aligned.filter((a) => spans.has(a.block))
      .map((a) => svg("path", { class: "mark", d: `M${spans.get(a.block).x - 4},-7h8l-4,7z` }));
    const top = Math.max(above, 6) + 3, total = top + height + below + 3;
    return html("div", { class: "strip", id: name },
      svg("svg", { width: pixels, height: total, viewBox: `0 ${-top} ${pixels} ${total}`, role: "img", "aria-label": `The order ${name} layout` }, arcs, boxes, marks),
      taken.length > maxArcs && faint(`Only the hottest ${maxArcs} arcs are drawn.`));
  }

  graph() {
    if (this.drawing < 0)
      return [heading("Flow graph"), html("div", { class: "pane" }, html("p", { class: "faint" },
        "Not drawn. Graphs need Graphviz, and a large build gets them for its costliest functions. ",
        "To draw this one, run hotlane report with ", html("code", {}, "--function=NAME"), " or a larger ", html("code", {}, "--draw"), "."))];
    const { width, height, nodes, edges } = drawingOf(this.drawing);
    const known = new Map(this.after.edges.map((e) => [`${e.from} ${e.to}`, e]).reverse());
    const arrow = (id, colour) => svg("marker", { id, markerUnits: "userSpaceOnUse", markerWidth: 7, markerHeight: 8, refX: 1, refY: 4, orient: "auto" },
      svg("path", { d: "M0,0L7,4L0,8z", style: `fill: var(--${colour})` }));
    const lines = edges.map(([from, to, x, y, ...rest]) => {
      const edge = known.get(`${from} ${to}`);
      return this.line(edge, "edge", `M${x},${y}C${rest}`, { "marker-end": `url(#${edge.taken ? "takes" : "falls"})` });
    });
    const part = nodes.length < this.after.order.length ? `the hottest ${nodes.length} of ${this.after.order.length} blocks` : "orange arms are taken";
    this.opensAt = nodes.length < this.after.order.length
      ? nodes.map(([id]) => id).reduce((a, b) => (this.blocks[b].frequency > this.blocks[a].frequency ? b : a)) : 0;
    return [heading("Flow graph", part), html("div", { class: "pane", id: "graph" },
      svg("svg", { viewBox: `-8 -8 ${width + 16} ${height + 16}`, role: "img", "aria-label": "Flow graph",
        style: `width: ${100 * this.graphZoom}%; max-width: ${1.15 * (width + 16) * this.graphZoom}px; min-width: ${0.7 * width * this.graphZoom}px` },
        svg("defs", {}, arrow("takes", "accent"), arrow("falls", "arc")), lines,
        nodes.map(([id, x, y]) => this.box(id, this.blocks[id].frequency, x - 27, y - 11, 54, 22))))];
  }

  why(id) {
    const b = this.blocks[id], { order, position } = this.after;
    const from = `B${b.from}`, above = `B${order[position.get(id) - 1]}`, rival = `B${order[position.get(b.from) + 1]}`;
    const hotter = position.get(b.from) >= position.get(id) ? "branches back to it" : "has to branch to it";
    const copied = this.blocks[b.from]?.copyOf != null && this.blocks[b.from].why === "copy" && from === above;
    const words = {
      "entry": "The entry comes first.",
      "glued": `Tied to ${above}, whose fall-through cannot be rewritten.`,
      "hottest-way-in": `Follows ${above}, its hottest way in.`,
      "falls-in": `Follows ${above}, which falls into it; its hottest way in, ${from}, ${hotter}.`,
      "copy": copied ? `A copy of B${b.copyOf}, which carries on the copied path.`
        : `A copy of B${b.copyOf}, so that ${from} need not branch to the original.`,
      "cold": "Moved out of line: cold by profile or hint.",
      "rare": "Moved out of line: it halts, handles an exception or calls a cold function.",
      "indirect": "Starts a trace: it is entered by a jump table, an indirect jump or an exception.",
      "loop-top": `Tops a loop: ${from} branches back to it.`,
      "outbid": `Starts a trace: its hottest way in, ${from}, falls into ${rival} instead.`,
      "jumped-to": `Starts a trace: its hottest way in, ${from}, branches to it.`,
      "removed": "Removed: it only passed control on, and its ways in now go direct.",
    }[b.why];
    const pad = this.padding.get(id);
    if (!pad) return words;
    if (id === 0) return `${words} Aligned to ${pad.bytes} bytes, as the function is called often.`;
    return pad.maxPadding < pad.bytes - 1
      ? `${words} Aligned to ${pad.bytes} bytes where that takes at most ${pad.maxPadding}, so that its loop spans fewer cache lines.`
      : `${words} Aligned to ${pad.bytes} bytes, as the top of a hot loop.`;
  }

  branch(id) {
    const b = this.blocks[id], next = this.after.order[this.after.position.get(id) + 1];
    if (!b.origin) return null;
    const arms = [...(b.arms ?? []).map(([to, p], side) => [to, p, to === next ? "falls to" : "takes", b.counts?.[side]]),
      ...(b.indirect ?? []).map(([to, p]) => [to, p, "to"])].sort((x, y) => y[1] - x[1]);
    const words = arms.slice(0, 4).map(([to, p, verb, ran]) => `${percent(p)} ${verb} B${to}${ran == null ? "" : ` (ran ${number(ran)})`}`);
    if (arms.length > 4) words.push(`${arms.length - 4} more`);
    return html("div", { class: "branch" }, words.join(" · "), " ", tag(b.origin), " ",
      b.reason && html("span", { class: "faint evidence" }, `from ${b.reason}`));
  }

  blockRow(id) {
    const b = this.blocks[id], file = b.file ?? this.f.file;
    const { paint, ink } = heatColours(b.frequency, this.hottest);
    return html("tr", { "data-block": id }, cells(
      html("span", { class: "chip", style: `background: ${paint}; color: ${ink}` }, `B${id}`),
      html("span", { class: "number" }, b.why === "removed" ? "" : number(b.frequency)),
      [b.line && html("div", { class: "code", title: file }, faint(where(file, b.line)), " ", b.text), this.branch(id),
        html("div", { class: "faint why" }, this.why(id), b.part && [" ", tag(b.part)])]));
  }

  blockTable() {
    const groups = this.traces.map((ids, n) => [`Trace ${n + 1}`, ids]);
    groups.push(["Removed", this.before.order.filter((id) => !this.after.position.has(id))]);
    const items = groups.flatMap(([name, ids]) => ids.map((id, at) => ({ id, name: at === 0 && name, size: ids.length })));
    const rows = table(["Block", "Runs per call", "Source, probabilities, and why it is here"], items, ({ id, name, size }) => [
      name && html("tr", { class: "trace" }, html("th", { colspan: 3 }, name, " ", faint(count(size, "block")))), this.blockRow(id)]);
    this.revealRow = (id) => rows.reveal(items.findIndex((item) => item.id === id));
    return [heading("Traces", "runs of blocks that fall through, in their final order"), html("div", { class: "pane", id: "blocks" }, rows)];
  }

  tiles() {
    const taken = this.f.expectedTaken, most = Math.max(taken.before, taken.after) || 1;
    const tile = (value, label, title) => html("div", { class: "tile", title }, html("b", {}, value), html("span", {}, label));
    const bars = ["before", "after", "floor"].map((key) =>
      [key, html("i", { class: key, style: `width: ${(100 * taken[key]) / most}%` }), html("b", { class: "number" }, number(taken[key]))]
        .map((part) => (typeof part === "string" ? html("span", {}, part) : part)));
    return html("div", { class: "tiles" },
      html("div", { class: "bars" }, html("span", { class: "title" }, "Expected taken branches per call"), bars),
      tile(number(Math.max(0, taken.after - taken.floor)), "above the floor", "The floor is each branch's rarer side, plus indirect jumps. No order and no copy can remove those."),
      this.f.calls != null && tile(number(this.f.calls), "calls in the profile"),
      tile(this.after.order.length, `blocks, ${this.blocks.length - this.before.order.length} copied`),
      this.f.measured != null && tile(number(this.f.measured), report.figures),
      tile(this.aligned.filter((a) => a.block !== 0).length, "aligned loops"),
      tile(number(this.bytesAfter), `bytes, from ${number(this.bytesBefore)}`, "Estimated, without padding."));
  }

  view() {
    const ramp = html("i", { style: `background: linear-gradient(90deg, ${HEAT.map((rgb) => `rgb(${rgb})`)})` });
    return [this.tiles(),
      this.tracesAlone && html("p", { class: "lead" }, "This function is too large to refine, so it has the traces alone."),
      zoomButtons("zoom", "the orders"),
      heading("Before", "the order that reached layout, which is not stock LLVM's result"), html("div", { id: "before" }),
      heading("After", count(this.traces.length, "trace")), html("div", { id: "after" }),
      html("div", { class: "legend" }, html("span", {}, "cold", ramp, "hot"),
        ["Arcs are taken branches: forward above, backward below, thicker if hotter", "dashed box: a copy", "▼ aligned"].map((text) => html("span", {}, text))),
      html("div", { class: "columns" }, html("div", { id: "flow" }), html("div", {}, this.blockTable()))];
  }
}
