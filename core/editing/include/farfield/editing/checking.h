#pragma once

#include "farfield/authoring/project.h"

namespace farfield {

/// Opens a world, and adds all advice and all faults of its chunk files to the document's diagnostics. It is fit to
/// export only if the document is still `valid`.
std::optional<Project> checkProject(Document& document, const SourceOptions& options);

} // namespace farfield
