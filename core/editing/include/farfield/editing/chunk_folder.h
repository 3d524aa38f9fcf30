#pragma once

#include "farfield/editing/findings.h"
#include "farfield/loading/chunk_source.h"

namespace farfield {

/// Finds missing chunk files, and files that are never loaded. The world must have no errors.
std::vector<Finding> adviseOnFiles(const World& world, const Sources& sources);

struct FolderProposal {
    /// A grouping with the detected pattern, grid size and LODs. Its folder is absolute, and its cells are 100 m.
    Grouping grouping;
    int matchingFiles = 0;
    int otherFiles = 0;
};

/// Guesses a grouping from the names of the chunk files in a folder.
Result<FolderProposal> proposeGrouping(const std::filesystem::path& folder);

} // namespace farfield
