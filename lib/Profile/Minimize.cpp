// The two-loop recursion, with a step that is cut until the value falls.

#include "hotlane/Profile/Minimize.h"
#include <cmath>
#include <deque>
#include <numeric>

using namespace llvm;
using namespace hotlane;

using Vector = std::vector<double>;

namespace {

/// One earlier step, and how it changed the slopes.
struct Lesson {
  Vector Moved, Turned;
  double Curvature, Share = 0;
};

} // namespace

static double dot(const Vector &A, const Vector &B) {
  return std::inner_product(A.begin(), A.end(), B.begin(), 0.0);
}

static Vector plus(Vector To, double Times, const Vector &More) {
  for (size_t I = 0; I < To.size(); ++I)
    To[I] += Times * More[I];
  return To;
}

static Vector uphill(Vector Way, std::deque<Lesson> &Lessons) {
  for (Lesson &L : reverse(Lessons)) {
    L.Share = dot(L.Moved, Way) / L.Curvature;
    Way = plus(std::move(Way), -L.Share, L.Turned);
  }
  if (!Lessons.empty()) {
    const Lesson &Last = Lessons.back();
    double Scale = Last.Curvature / dot(Last.Turned, Last.Turned);
    for (double &Part : Way)
      Part *= Scale;
  }
  for (const Lesson &L : Lessons) {
    double Times = L.Share - dot(L.Turned, Way) / L.Curvature;
    Way = plus(std::move(Way), Times, L.Moved);
  }
  return Way;
}

void hotlane::minimize(Vector &Point, Objective Function, unsigned MostCalls) {
  constexpr size_t MostLessons = 8;
  // In the units of the point, which callers make logarithms.
  constexpr double LongestMove = 2, Settled = 1e-3;
  // Of the fall that the slope promises.
  constexpr double LeastShare = 1e-4;
  std::deque<Lesson> Lessons;
  Vector Slopes(Point.size()), NewSlopes(Point.size());
  double Value = Function(Point, Slopes);
  for (unsigned Calls = 0; Calls < MostCalls;) {
    Vector Way = uphill(Slopes, Lessons), Next;
    double Longest = 0, NewValue = 0;
    for (double Part : Way)
      Longest = std::max(Longest, std::abs(Part));
    double Step = std::min(1.0, LongestMove / Longest);
    for (;; Step /= 4) {
      if (!(Step * Longest > Settled))
        return;
      Next = plus(Point, -Step, Way);
      NewValue = Function(Next, NewSlopes);
      ++Calls;
      if (NewValue <= Value - LeastShare * Step * dot(Slopes, Way))
        break;
    }
    Lesson New{plus(Next, -1, Point), plus(NewSlopes, -1, Slopes), 0};
    New.Curvature = dot(New.Moved, New.Turned);
    if (New.Curvature > 0)
      Lessons.push_back(std::move(New));
    if (Lessons.size() > MostLessons)
      Lessons.pop_front();
    Point = std::move(Next);
    Slopes = NewSlopes;
    Value = NewValue;
  }
}
