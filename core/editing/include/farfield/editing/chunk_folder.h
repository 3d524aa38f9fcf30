#pragma once

#include "farfield/editing/findings.h"
#include "farfield/loading/chunk_source.h"

namespace farfield {

/// The chunks that a world without errors needs and its folders lack, and the files there that it never loads.
std::vector<Finding> adviseOnFiles(const World& world, const Sources& sources);

struct FolderProposal {
    /// With its pattern, its grid's counts and its LODs. Its folder is absolute, and its cells are 100 m.
    Grouping grouping;
    int matchingFiles = 0;
    int otherFiles = 0;
};

/// Reads the naming of a folder's chunk files from their names.
Result<FolderProposal> proposeGrouping(const std::filesystem::path& folder);

} // namespace farfield
