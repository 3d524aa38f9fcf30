#pragma once

#include "farfield/formats/documents.h"
#include "farfield/scenario/scenario.h"

namespace farfield {

/// Adds every fault to the document's diagnostics. With a world, the names in the steps are checked against it.
std::optional<Scenario> readScenario(Document& document, const World* world);
inline std::optional<Scenario> readScenario(Document&& document, const World* world) {
    return readScenario(document, world);
}

/// Converts a parsed file to a scenario, without validating it. What cannot be read keeps its default.
ReadFaults readFields(const yaml::Node& root, Scenario& scenario);

} // namespace farfield
