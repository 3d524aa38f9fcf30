#pragma once

#include "farfield/formats/documents.h"
#include "farfield/loading/built_in_sources.h"

namespace farfield {

/// A world that is ready to stream.
struct Project {
    World world;
    Sources sources;
};

/// Reads a world and opens its sources. Without a result, the document's diagnostics say why.
std::optional<Project> openProject(Document& document, const SourceOptions& options = {});

} // namespace farfield
