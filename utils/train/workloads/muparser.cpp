// Parses formulas and tabulates them.
#include "muParser.h"

int main() {
  double X = 0, Y = 2, Sum = 0;
  mu::Parser Parser;
  Parser.DefineVar("x", &X);
  Parser.DefineVar("y", &Y);
  for (int Round = 0; Round < 50; ++Round)
    for (const char *Formula :
         {"sin(x)^2 + 3.5*y - x/7", "x < 9 ? min(x, y, 4) : sqrt(x*x + y*y)",
          "(x + 1)*(x - y)/(2 + abs(y)) + exp(-x)"}) {
      Parser.SetExpr(Formula);
      for (X = 0; X < 40; ++X)
        Sum += Parser.Eval();
    }
  return Sum == 0;
}
