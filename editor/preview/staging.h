#pragma once

#include "farfield/viewport/moment.h"

namespace farfield {

/// A world with its sources open.
struct Staging {
    std::shared_ptr<const Setting> setting;
    Sources sources;
    /// With the sources.
    std::vector<Problem> problems;
    std::filesystem::path folder;
};

/// The world must have no errors. Terrain that an edit has not touched keeps its store from `before`, and so its
/// chunks.
Staging stage(World world, const std::filesystem::path& folder, const Staging& before);

} // namespace farfield
