#pragma once

#include "farfield/viewport/moment.h"

namespace farfield {

/// A world with its sources open, and the sizes of its chunk files among its overrides.
struct Staging {
    std::shared_ptr<const Setting> setting;
    /// As they were opened, and behind the stores that share their meshes with the views.
    Sources opened;
    Sources sources;
    /// With the sources.
    std::vector<Problem> problems;
    std::filesystem::path folder;
    /// For each source that could be opened, all that its chunks depend on.
    std::vector<std::optional<Grouping>> recipes;
};

/// The world must have no errors. A source that an edit has not touched is taken over from `before`, with its chunks.
Staging stage(World world, const std::filesystem::path& folder, const Staging& before);

} // namespace farfield
