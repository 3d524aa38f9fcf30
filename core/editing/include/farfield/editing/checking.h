#pragma once

#include "farfield/authoring/project.h"

namespace farfield {

/// Opens a world, and adds all advice and all problems with its chunk files to the document's diagnostics. Export it
/// only if the document is still `valid`.
std::optional<Project> checkProject(Document& document, const SourceOptions& options);

} // namespace farfield
