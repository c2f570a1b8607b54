// Parses, copies, compares and prints JSON.
#include <iostream>
#include <json/json.h>

int main() {
  Json::Value Tree;
  std::cin >> Tree;
  Json::Value Copy = Tree;
  std::cout << Copy;
  return Copy != Tree;
}
