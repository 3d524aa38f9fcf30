#pragma once

#include "farfield/authoring/yaml_value.h"
#include "farfield/world/definition.h"
#include "farfield/world/result.h"

namespace farfield {

enum class Syntax : std::uint8_t { json, yaml };

/// Formats an export. With `resolving`, the world that the value was made from, it fills in each region's `resolved`.
Result<std::string> printExport(const yaml::Value& root, Syntax syntax, const World* resolving);

} // namespace farfield
