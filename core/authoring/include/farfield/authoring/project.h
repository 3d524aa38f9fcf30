#pragma once

#include "farfield/formats/documents.h"
#include "farfield/loading/built_in_sources.h"
#include "farfield/scenario/scenario.h"

namespace farfield {

/// A world that is ready to stream.
struct Project {
    /// With its tables, and the sizes of its chunk files among its overrides.
    World world;
    Sources sources;
};

enum class UnknownKeys : std::uint8_t { refuse, ignore };

/// Reads a world and opens its sources. Without a result, the document's diagnostics say why. Unknown keys that are
/// ignored are still among them.
std::optional<Project> openProject(Document& document, const SourceOptions& options = {},
                                   UnknownKeys unknownKeys = UnknownKeys::refuse);

/// Reads a scenario and its traces. With a world, its names are checked. Without a result, the diagnostics say why.
std::optional<Scenario> openScenario(Document& document, const World* world);

} // namespace farfield
