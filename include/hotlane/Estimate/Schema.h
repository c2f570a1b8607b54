// A hash of what the models' inputs mean. utils/train stores it with each
// model, and the plugin does not build with a model that has another.

#ifndef HOTLANE_ESTIMATE_SCHEMA_H
#define HOTLANE_ESTIMATE_SCHEMA_H

#include <cstdint>
#include <string_view>

namespace hotlane {

consteval uint64_t hashOfSchema() {
  constexpr std::string_view Text =
#define EVIDENCE(Name, Text) "EVIDENCE " #Name ";"
#define SITE(Name, Kind, Reason) "SITE " #Name " " #Kind ";"
#define ARM(Name, Kind, Reason) "ARM " #Name " " #Kind ";"
#define FUNCTION(Name, Kind, Reason) "FUNCTION " #Name " " #Kind ";"
#include "hotlane/Estimate/Features.def"
#define CATEGORY(...) #__VA_ARGS__ ";"
#include "hotlane/Estimate/Categories.def"
#define CATEGORY(...) #__VA_ARGS__ ";"
#include "hotlane/Hints/Shapes.def"
      ;
  uint64_t Hash = 0xcbf29ce484222325;
  for (char Each : Text)
    Hash = (Hash ^ Each) * 0x100000001b3;
  return Hash;
}

constexpr uint64_t SchemaHash = hashOfSchema();

} // namespace hotlane

#endif
