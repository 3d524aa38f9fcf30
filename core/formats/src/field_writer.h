#pragma once

#include "farfield/world/scenario.h"
#include "yaml_value.h"

namespace farfield {

// These spell each value by its field's description.
yaml::Value valueOf(const World& world);
yaml::Value valueOf(const Scenario& scenario);

} // namespace farfield
