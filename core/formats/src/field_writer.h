#pragma once

#include "dialect.h"
#include "farfield/scenario/scenario.h"
#include "yaml_value.h"

namespace farfield {

// These spell each value by its field's description.
yaml::Value valueOf(const World& world, Dialect dialect = Dialect::authored);
yaml::Value valueOf(const Scenario& scenario);

} // namespace farfield
