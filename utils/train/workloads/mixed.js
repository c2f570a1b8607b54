// Text, objects, closures, sorting and arithmetic, in the mix of an ordinary script.
var text = read(scriptArgs[0]).slice(0, 30000), counts = {};
text.split("\n").forEach(function (line) {
  (line.toLowerCase().match(/[a-z]+/g) || []).forEach(function (word) { counts[word] = (counts[word] || 0) + 1; });
});
var rows = Object.keys(counts).map(function (word) { return {word: word, count: counts[word]}; });
rows.sort(function (a, b) { return b.count - a.count || (a.word < b.word ? -1 : 1); });
print(JSON.parse(JSON.stringify(rows)).filter(function (row) { return row.word.indexOf("e") > 0; }).length);

function Tree(key) { this.key = key; this.left = this.right = null; }
Tree.prototype.add = function (key) {
  var side = key < this.key ? "left" : "right";
  if (this[side]) this[side].add(key); else this[side] = new Tree(key);
};
var tree = new Tree(500), sum = 0, out = [];
for (var i = 0; i < 4000; i++) {
  tree.add(i * 7919 % 1009);
  sum += Math.sqrt(i) * (i & 3);
  if (i % 20 == 0) out.push("row " + i + ": " + sum.toFixed(2).replace(".", ","));
}
print(out.join(";").length);
