#pragma once

#include "farfield/preview/scene_data.h"

namespace farfield {

/// A world with its sources open, ready to run in the preview.
struct OpenedWorld {
    /// Its world has the sizes of the chunk files among its overrides.
    std::shared_ptr<const SceneData> scene;
    /// The folder that the world's paths start from.
    std::filesystem::path folder;
    /// Each grouping's source.
    Sources sources;
    /// Why some sources could not be opened. Those groupings load placeholders.
    std::vector<Problem> problems;
    /// The groupings that the sources were opened for, with absolute paths. Empty if no source may be reused.
    World openedFor;

    /// The sources to stream from: a grouping's mesh store where it has one, so that the views share its chunks.
    Sources sharedSources() const;
};

/// Opens the sources of a world without errors. Those that an edit has not affected are taken over from `before`.
OpenedWorld openWorldSources(World world, const std::filesystem::path& folder, const OpenedWorld& before,
                             ModelReader readModel);

} // namespace farfield
