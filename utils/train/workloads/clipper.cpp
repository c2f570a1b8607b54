// Intersects and offsets rounded polygons.
#include "clipper.hpp"
#include <cmath>

using namespace ClipperLib;

int main() {
  Clipper Clip;
  for (int I = 0; I < 200; ++I) {
    Path Ring;
    for (int K = 0; K < 24; ++K)
      Ring << IntPoint(I * 7919 % 9973 + (300 + K % 3 * 90) * cos(K * 0.26),
                       I * I * 31 % 9967 + (400 + I) * sin(K * 0.26));
    Clip.AddPath(Ring, I % 2 ? ptSubject : ptClip, true);
  }
  Paths Result;
  Clip.Execute(ctDifference, Result, pftNonZero, pftNonZero);
  ClipperOffset Offset;
  Offset.AddPaths(Result, jtRound, etClosedPolygon);
  Offset.Execute(Result, 30);
}
