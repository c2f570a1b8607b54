// Word statistics, a search tree, a template expander, a queue simulation and a sieve.
var state = 7;
function pick(n) { state = (state * 1103 + 12345) & 0xfffff; return (state >> 4) % n; }
function word() {
  var letters = [];
  for (var n = 2 + pick(4); n > 0; n--) letters.push(String.fromCharCode(97 + pick(7)));
  return letters.join("");
}

var text = "";
for (var i = 0; i < 1500; i++) text += word() + (pick(9) ? " " : ". ");
var counts = {};
text.split(/[ .]+/).forEach(function (w) { counts[w] = counts.hasOwnProperty(w) ? counts[w] + 1 : 1; });
var ranked = Object.keys(counts).sort(function (a, b) { return counts[b] - counts[a] || (a < b ? -1 : 1); });
print(ranked.slice(0, 10).join());

function Tree(key) { this.key = key; this.low = this.high = null; }
Tree.prototype.insert = function (key) {
  var side = key < this.key ? "low" : "high";
  if (this[side]) this[side].insert(key); else this[side] = new Tree(key);
};
Tree.prototype.height = function () {
  return 1 + Math.max(this.low ? this.low.height() : 0, this.high ? this.high.height() : 0);
};
var root = new Tree(5000);
for (i = 0; i < 900; i++) root.insert(pick(10000));
print(root.height() + " " + JSON.stringify(JSON.parse(JSON.stringify(root))).length);

function expand(template, fields) {
  return template.replace(/\{(\w+)\}/g, function (all, name) {
    if (!(name in fields)) throw new Error("no field " + name);
    return fields[name];
  });
}
var length = 0;
for (i = 0; i < 400; i++)
  try {
    length += expand(i % 20 ? "{who} owes {sum}" : "{what}", { who: word().toUpperCase(), sum: i / 4 }).length;
  } catch (error) { length -= error.message.length; }
print(length);

function counter(speed) {
  var waiting = [], served = 0;
  return function (event) {
    switch (event.type) {
      case "arrive": waiting.push(event); break;
      case "serve": if (waiting.length) served += (event.time - waiting.shift().time) * speed; break;
      default: return served;
    }
  };
}
var desks = [1, 2, 3].map(counter);
for (i = 0; i < 2500; i++) desks[pick(3)]({ type: pick(5) < 2 ? "arrive" : "serve", time: i });
print(desks.map(function (desk) { return desk({}); }));

print((function (limit) {
  var composite = [], sum = 0;
  for (var n = 0; n < limit; n++) composite[n] = false;
  for (n = 2; n < limit; n++)
    if (!composite[n]) { sum += n; for (var m = n * n; m < limit; m += n) composite[m] = true; }
  return sum;
})(6000));
