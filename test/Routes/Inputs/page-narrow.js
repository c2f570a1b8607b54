check(byId("main").getBoundingClientRect().top > 200, "the details start below the list");
click(".row:nth-child(2)");
check(text("h2") === "main" && Math.abs(byId("main").getBoundingClientRect().top) < 2, "picking a function brings them into view");
