// A small language's lexer, parser and evaluator; a route planner; and a ledger kept as JSON.
var seed = 20;
function random(n) { seed = seed * 16807 % 2147483647; return seed % n; }

function formula(depth) {
  if (depth === 0) return random(3) ? String(random(90) + 1) : "xyz".charAt(random(3));
  if (random(5) === 0) return ["min", "max"][random(2)] + "(" + formula(depth - 1) + ", " + formula(depth - 1) + ")";
  return "(" + formula(depth - 1) + " " + "+-*%".charAt(random(4)) + " " + formula(random(depth)) + ")";
}
function Parser(text) { this.tokens = text.match(/\d+|[a-z]+|\S/g); this.at = 0; }
Parser.prototype.next = function () { return this.tokens[this.at++]; };
Parser.prototype.parse = function () {
  var token = this.next(), node;
  if (/^\d/.test(token)) return { kind: "number", value: parseInt(token, 10) };
  if (token.length === 1 && token !== "(") return { kind: "name", name: token };
  if (token === "(") {
    node = { left: this.parse(), kind: this.next(), right: this.parse() };
  } else {
    this.next();
    node = { kind: "call", name: token, left: this.parse() };
    this.next();
    node.right = this.parse();
  }
  this.next();
  return node;
};
function evaluate(node, scope) {
  if (node.kind === "number") return node.value;
  if (node.kind === "name") return scope[node.name];
  var a = evaluate(node.left, scope), b = evaluate(node.right, scope);
  switch (node.kind) {
    case "+": return a + b;
    case "-": return a - b;
    case "*": return a * b % 10007;
    case "%": if (b === 0) throw new RangeError("remainder by zero"); return a % b;
    default: return Math[node.name](a, b);
  }
}
function formulas(count) {
  var total = 0, failures = 0;
  while (count--) {
    var tree = new Parser(formula(5)).parse();
    for (var x = 0; x < 4; x++)
      try { total += evaluate(tree, { x: x, y: count, z: x ^ count }); } catch (error) { failures++; }
  }
  return total + " " + failures;
}

function routes(side) {
  var cost = [], best = { "0,0": 0 }, queue = [[0, 0]];
  for (var i = 0; i < side * side; i++) cost.push(1 + random(9));
  function relax(step) {
    var x = here[0] + step[0], y = here[1] + step[1], key = x + "," + y;
    if (x < 0 || y < 0 || x >= side || y >= side) return;
    var through = best[here.join()] + cost[y * side + x];
    if (!(key in best) || through < best[key]) { best[key] = through; queue.push([x, y]); }
  }
  for (var head = 0; head < queue.length; head++) {
    var here = queue[head];
    [[1, 0], [0, 1], [-1, 0], [0, -1]].forEach(relax);
  }
  return best[side - 1 + "," + (side - 1)] + " " + Object.keys(best).length;
}

function ledger(count) {
  var entries = [], totals = {};
  for (var i = 0; i < count; i++)
    entries.push({ id: i, account: "account-" + random(40), cents: random(20000) - 9000, tags: ["t" + random(5)] });
  JSON.parse(JSON.stringify(entries)).filter(function (entry) { return entry.tags.indexOf("t0") < 0; })
    .forEach(function (entry) { totals[entry.account] = (totals[entry.account] || 0) + entry.cents; });
  return Object.keys(totals).sort().map(function (name) {
    return name.replace(/-(\d+)/, "#$1").toUpperCase() + "=" + (totals[name] / 100).toFixed(2);
  }).join(" ");
}

print(formulas(110));
print(routes(20));
print(ledger(900));
