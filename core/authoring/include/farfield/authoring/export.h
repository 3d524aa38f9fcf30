#pragma once

#include "farfield/formats/documents.h"

namespace farfield {

struct ExportRequest {
    /// Its extension chooses JSON or YAML, and the export's paths start from its folder.
    std::filesystem::path file;
    /// None keeps them all.
    std::optional<std::vector<std::string>> regions;
};

/// The bytes of a `farfield-export/1`, which are known to read back. `world` is the document's, without errors and with
/// the sizes of its chunk files; the document gives the `x-` keys.
Result<std::string> exportOf(const Document& document, World world, const ExportRequest& request);

/// Replaces an earlier export whole or not at all, and never a world or a scenario.
Status writeExport(const std::filesystem::path& file, std::string_view bytes);

} // namespace farfield
