const listed = () => all(".row .code").map((node) => node.textContent);
check(listed().length === 7, "every function is listed");
check(text("header").includes("Expected, not measured"), "the figures are labelled");

// Every view of every function draws, with one box and one row for each block.
functions.forEach((f, index) => {
  visit(addressOf(index));
  check(text("h2") === f.name, `the heading of ${f.name}`);
  if (f.leftToStock) return check(text("main").includes("optnone"), "the reason for leaving it to stock");
  const blocks = detailOf(index).traces.flat().length;
  check(all("#after [data-block]").length === blocks && all("#graph [data-block]").length === blocks, `the blocks of ${f.name}`);
  check(all("#after .arc").length === all("#graph .taken").length, `an arc for each taken arm of ${f.name}`);
  check(all(".why").length >= blocks && all(".why").every((node) => node.textContent), `the reasons in ${f.name}`);
  check(!/undefined|NaN/.test(byId("main").innerHTML), `no gaps in ${f.name}`);
});

type("SHOP total");
check(listed().join() === "shop::total(int const*, int)", "search finds a demangled name");
click(".row");
check(text("#blocks").includes("</script><img src=x onerror=alert(1)>") && text("#blocks .hint") === "hint", "a hinted branch");
check(all("#after .arc").length > 0 && all("#before .arc").length > 0, "a loop has arcs");
click('#graph [data-block="1"]');
check(all('.picked[data-block="1"]').length === 4, "a click marks the block in both orders, the graph and the table");

type("<b>");
click(".row");
check(text("h2") === "</script><b>'é\"" && all("img, h2 b, .row b").length === 0, "names stay text");
type("nothing has this name");
check(listed().length === 0 && text("#count").startsWith("0 functions"), "a search that finds nothing");

click('nav a[href="#dependencies"]');
check(text("main").includes("sum += prices[i];") && all("main .fixed").length === report.totals.dependenciesFixed, "dependencies");
click('nav a[href="#hints"]');
click("main tbody a");
check(all("tr.picked .estimate").length === 1, "a doubt leads to its branch");
