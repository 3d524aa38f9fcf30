#include "farfield/authoring/field_writer.h"

namespace farfield {

yaml::Value valueOf(const World& world, Dialect dialect) {
    return fileValueOf(world, dialect == Dialect::exported ? "farfield-export/1" : "farfield-world/1", dialect);
}

yaml::Value valueOf(const Scenario& scenario) {
    return fileValueOf(scenario, "farfield-scenario/1", Dialect::authored);
}

} // namespace farfield
