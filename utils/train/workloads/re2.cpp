// Finds every match of each pattern of a file in each line of the input.
#include <fstream>
#include <iostream>
#include <re2/re2.h>

int main(int, char **Arguments) {
  std::vector<std::string> Lines;
  for (std::string Line; getline(std::cin, Line);)
    Lines.push_back(Line);
  std::ifstream Patterns(Arguments[1]);
  for (std::string Text, Match; getline(Patterns, Text);) {
    RE2 Pattern("(" + Text + ")", RE2::Quiet);
    for (re2::StringPiece Rest : Lines)
      while (RE2::FindAndConsume(&Rest, Pattern, &Match) && !Match.empty())
        std::cout << Match << '\n';
  }
}
