#pragma once

#include "farfield/formats/documents.h"
#include "farfield/scenario/scenario.h"

namespace farfield {

/// Adds every fault to the document's diagnostics. With a world, the names in the steps are checked against it.
inline std::optional<Scenario> readScenario(Document& document, const World* world) {
    return document.readScenario(world);
}
inline std::optional<Scenario> readScenario(Document&& document, const World* world) {
    return readScenario(document, world);
}

} // namespace farfield
