#pragma once

#include "farfield/world/definition.h"
#include "farfield/world/result.h"

#include <filesystem>

namespace farfield {

/// The content of an export's objects file.
struct BakedObjects {
    std::string bytes;
    /// For the export's `objects_checksum`.
    std::string checksum;
};

/// Whether a world has tables, which its export needs an objects file for.
bool needsObjectsFile(const World& world);

/// Bakes the tables of a valid world whose folder is `from`. The paths of models start from the folder `to`.
Result<BakedObjects> bakeObjects(const World& world, const std::filesystem::path& from,
                                 const std::filesystem::path& to);

} // namespace farfield
