// Counts words in the standard containers, and prints a table of them.
#include <algorithm>
#include <fmt/format.h>
#include <iostream>
#include <map>
#include <unordered_map>
#include <vector>

int main() {
  std::unordered_map<std::string, int> Counts;
  for (std::string Word; std::cin >> Word;)
    ++Counts[Word];
  std::map<int, std::vector<std::string>> ByCount;
  for (auto &[Word, Count] : Counts)
    ByCount[Count].push_back(Word);
  for (auto &[Count, Words] : ByCount) {
    std::sort(Words.begin(), Words.end());
    for (auto &Word : Words)
      fmt::print("{:>20} {} {:x} {:.3f} {}\n", Word, Count, Word.size(), Count / 7.0, 1.0 / Word.size());
  }
}
