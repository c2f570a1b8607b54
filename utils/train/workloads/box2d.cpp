// Drops boxes and balls on the ground.
#include "box2d/box2d.h"

int main() {
  b2World World({0, -10});
  b2BodyDef Body;
  b2PolygonShape Ground, Box;
  b2CircleShape Ball;
  Ground.SetAsBox(40, 1);
  Box.SetAsBox(0.5, 0.4);
  Ball.m_radius = 0.45;
  World.CreateBody(&Body)->CreateFixture(&Ground, 0);
  Body.type = b2_dynamicBody;
  for (int I = 0; I < 150; ++I) {
    Body.position.Set(I % 10 * 1.1 + I * 0.01, 2 + I / 10 * 1.3);
    World.CreateBody(&Body)->CreateFixture(I % 3 ? (b2Shape *)&Box : &Ball, 1);
  }
  for (int Step = 0; Step < 200; ++Step)
    World.Step(1 / 60.f, 8, 3);
}
