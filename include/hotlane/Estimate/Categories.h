// The enumerations of Categories.def.

#ifndef HOTLANE_ESTIMATE_CATEGORIES_H
#define HOTLANE_ESTIMATE_CATEGORIES_H

#include <cstdint>
#include <utility>

namespace hotlane::kind {

#define CATEGORY(Name, ...) enum class Name : uint8_t { __VA_ARGS__ };
#include "hotlane/Estimate/Categories.def"

} // namespace hotlane::kind

namespace hotlane {

using kind::Fate;
using kind::Word;

} // namespace hotlane

#endif
