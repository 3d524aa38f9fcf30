#pragma once

#include "farfield/formats/documents.h"
#include "farfield/writing/output_check.h"

namespace farfield {

struct ExportRequest {
    /// Its extension chooses JSON or YAML, and the export's paths start from its folder.
    std::filesystem::path file;
    /// The regions to keep; nullopt keeps them all.
    std::optional<std::vector<std::string>> regions;
    /// List each region's cells under `resolved`. Farfield's runtime does not need them.
    bool resolved = true;
};

/// Builds an export, and checks that it reads back. `world` is the document's, without errors and with the sizes of its
/// chunk files. The `x-` keys are copied from the document.
Result<std::string> exportOf(const Document& document, World world, const ExportRequest& request);

/// Whether a regular file starts like an export.
bool isExportFile(const std::filesystem::path& file);

/// Writes an export, and makes its folder. Unless `options.force` is set, it replaces only an export or an empty file.
Status writeExport(const std::filesystem::path& file, std::string_view bytes, const OutputOptions& options = {});

} // namespace farfield
