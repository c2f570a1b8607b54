const inView = (selector) => {
  const node = all(selector)[0], inner = node.getBoundingClientRect(), outer = node.closest(".pane, .strip").getBoundingClientRect();
  return inner.width > 8 && inner.right > outer.left && inner.left < outer.right && inner.bottom > outer.top && inner.top < outer.bottom;
};
check(text("h2") === "wide" && text("#basis").startsWith("Measured"), "the run ranks the functions");
check(text("#blocks").includes("(ran "), "a guess has its count beside it");

const frequencies = (ids) => ids.map((id) => layout.blocks[id].frequency).sort((a, b) => b - a);
const drawn = all("#graph [data-block]").map((node) => Number(node.dataset.block));
check(frequencies(drawn).join() === frequencies(layout.after.order).slice(0, 60).join(), "the graph has the hottest 60 blocks");

const undrawn = layout.after.order.slice(0, 300).findLast((id) => !drawn.includes(id));
for (const id of [drawn[30], undrawn]) {
  click(`tr[data-block="${id}"]`);
  for (const picture of ["#before", "#after", "#graph"]) check(inView(`${picture} g.picked`), `B${id} is marked in ${picture}`);
}
const widthOf = (selector) => all(selector)[0].getBoundingClientRect().width;
for (const [key, picture] of [["zoom", "#after svg"], ["graphZoom", "#graph svg"]]) {
  const before = widthOf(picture);
  click(`[data-zoom="${key}"][data-by="0.5"]`);
  check(widthOf(picture) < 0.6 * before, `${picture} zooms`);
}

const address = location.hash;
check(address === `#function=wide&block=${undrawn}`, "the address has the name and the block");
byId("main").scrollTop = 120;
byId("blocks").scrollTop = 900;
const placeIsKept = () => byId("main").scrollTop === 120 && byId("blocks").scrollTop === 900 && layout.picked === undrawn;
dispatchEvent(new Event("resize"));
check(placeIsKept(), "resizing keeps the place");
const entry = history.state;
click('nav a[href="#guesses"]');
check(text("main tbody").includes("n % "), "wrong guesses have their source");
// Back is asynchronous, so this does what the browser would.
history.replaceState(entry, "", address);
dispatchEvent(new Event("hashchange"));
check(placeIsKept(), "going back keeps the place");

for (const link of ["#function=renamed", "#function/1"]) {
  visit(link);
  check(text("h2") === "Not in this report", `${link} shows no other function`);
}
visit(address);
check(all("tr.picked")[0].dataset.block === String(undrawn), "a copied address opens on its block");

for (const [state, total] of [["left", report.totals.dependenciesLeft], ["fixed", report.totals.dependenciesFixed]]) {
  visit(`#dependencies=${state}`);
  check(all("main tbody tr").length === total && all(`main .${state}`).length === total, `the filter for ${state}`);
}
check(dependencies.length > 0, "there is a dependency to filter");

const stops = all("input, a, button, [tabindex]").filter((node) => node.tabIndex >= 0);
check(stops.indexOf(byId("main")) - stops.indexOf(searchBox) === 2, "the details are two stops from the search box");
