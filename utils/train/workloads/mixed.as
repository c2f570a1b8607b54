// Classes, handles, arrays and strings.
interface Shape { double area(); }
class Square : Shape { double side; Square(double s) { side = s; } double area() { return side * side; } }
class Disc : Shape { double radius; Disc(double r) { radius = r; } double area() { return 3.14 * radius * radius; } }
class Node {
  int key; Node@ left; Node@ right;
  Node(int k) { key = k; }
  void add(int k) {
    if (k < key) { if (left is null) @left = Node(k); else left.add(k); }
    else if (right is null) @right = Node(k); else right.add(k);
  }
}
int main() {
  array<Shape@> shapes; array<int> keys; Node root(500); string text; double sum = 0;
  for (int i = 0; i < 600; i++) {
    switch (i % 3) { case 0: shapes.insertLast(Disc(i)); break; default: shapes.insertLast(Square(i / 2.0)); }
    keys.insertLast(i * 7919 % 1009);
    root.add(keys[i]);
    if (i % 9 == 0) text += "key " + keys[i] + ";";
  }
  keys.sortAsc();
  for (uint i = 0; i < shapes.length(); i++) sum += shapes[i].area();
  return int(sum) + text.findFirst("99");
}
