// The views that list findings from the whole build.

/** @type {(item: Located) => HTMLElement} */
const functionLink = (item) => html("a", { class: "code", href: addressOf(item.function, item.block) }, functions[item.function].name);
/** @type {(item: Source) => HTMLElement} */
const sourceOf = (item) => html("div", { class: "code", title: item.file }, faint(where(item.file, item.line) || "no line"), " ", item.text);
/** @type {(...text: Content[]) => HTMLElement} */
const figure = (...text) => html("span", { class: "number" }, text);
/** @type {(...text: Content[]) => HTMLElement} */
const lead = (...text) => html("p", { class: "lead" }, text);
/** @type {(...contents: Content[]) => HTMLElement} */
const tableRow = (...contents) => html("tr", {}, cells(...contents));

/**
 * @param {(Dependency & Located)[]} items
 * @returns {HTMLElement}
 */
function dependencyTable(items) {
  return table(["State", "Source and remark", "Function"], items, (d) =>
    tableRow(tag(d.fixed ? "fixed" : "left"), [sourceOf(d), d.message], functionLink(d)));
}

/**
 * @param {string | null} only "fixed", "left", or neither for all.
 * @returns {Content}
 */
function dependencyView(only) {
  const { dependenciesFixed: fixed, dependenciesLeft: left } = report.totals;
  const items = dependencies.filter((d) => only !== (d.fixed ? "left" : "fixed"));
  const filters = [["", `All (${fixed + left})`], ["left", `Left (${left})`], ["fixed", `Fixed (${fixed})`]];
  return [html("h2", {}, "False dependencies"),
    lead("Instructions that would wait for a register whose value they do not need."),
    html("nav", { "aria-label": "Filter" }, filters.map(([state, label]) =>
      html("a", { href: `#dependencies${state && `=${state}`}`, "aria-current": state === only ? "true" : null }, label))),
    items.length > 0 && dependencyTable(items)];
}

/** @returns {Content} */
function doubtView() {
  /** @type {(share: number, line: number | undefined, otherwise: string) => HTMLElement} */
  const side = (share, line, otherwise) => html("div", {}, figure(percent(share), line ? ` to line ${line}` : otherwise));
  return [html("h2", {}, "Where a hint would pay"),
    lead("Hot branches where the estimate is least sure. If you know that one mostly goes one way, say so with ",
      html("code", {}, "[[likely]]"), " or ", html("code", {}, "__builtin_expect"),
      ". At stake are the expected runs of its rarer side, in every place that it was inlined."),
    report.doubts.length === 0 ? html("p", {}, "No hot branch is in doubt.")
      : table(["At stake", "Guess", "Branch", "Function"], report.doubts, (d) => tableRow(figure(number(d.stake)),
        [side(d.likelierSide, d.likelierLine, " one way"), side(1 - d.likelierSide, d.rarerLine, " the other way")],
        sourceOf(d), functionLink(d)))];
}

/** @returns {Content} */
function wrongGuessView() {
  return [html("h2", {}, "Wrong guesses"),
    lead("Branches whose usual side in the run had to be jumped to, by the taken branches that the right guess would save."),
    table(["Would save", "Guessed", "Measured", "Branch, and the hint to write", "Function"], report.wrongGuesses, (g) =>
      tableRow(figure(number(g.excess)), figure(percent(g.guessed)), figure(percent(g.measured)), [sourceOf(g), g.hint], functionLink(g)))];
}

/** @returns {Content} */
function conditionView() {
  return [html("h2", {}, "Least predictable conditions"), lead("As a model of a branch predictor saw them in training."),
    table(["Missed", "Of its runs", "Form", "Condition", "Function"], report.conditions, (c) =>
      tableRow(figure(number(c.missed)), figure(percent(c.missed / c.runs)), c.is ? `${c.was}, now a ${c.is}` : c.was, sourceOf(c),
        html("span", { class: "code" }, c.name)))];
}

/** @returns {Content} */
function changeView() {
  return [html("h2", {}, "Better and worse"), lead("Taken branches in each function, beside the other build's."),
    table(["Change", "Other build", "This build", "Function"], report.changes, (c) =>
      tableRow(figure(c.after > c.before ? "+" : "−", number(Math.abs(c.after - c.before))), figure(number(c.before)),
        figure(number(c.after)), html("span", { class: "code" }, c.name)))];
}

/** @type {{name: string, label: string, draw: (value: string | null) => Content}[]} */
const FINDINGS = [
  ...(report.wrongGuesses.length ? [{ name: "guesses", label: "Wrong guesses", draw: wrongGuessView }] : []),
  { name: "hints", label: "Where a hint would pay", draw: doubtView },
  ...(report.conditions.length ? [{ name: "conditions", label: "Conditions", draw: conditionView }] : []),
  ...(report.changes.length ? [{ name: "changes", label: "Better and worse", draw: changeView }] : []),
  { name: "dependencies", label: `False dependencies (${dependencies.length})`, draw: dependencyView },
];
