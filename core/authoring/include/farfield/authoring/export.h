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
    /// The profile to apply; empty for none.
    std::string profile;
};

/// The content of an export's files.
struct Export {
    std::string text;
    /// Empty unless the world has tables of objects or assets.
    std::string objects;
    /// A sentence for each trigger that loses a region, or is left out, because only some regions are kept.
    std::vector<std::string> warnings{};
};

/// The objects file of an export: `town.objects` for `town.json`, and for `town.yaml`.
std::filesystem::path objectsFileOf(const std::filesystem::path& exportFile);

/// Builds an export, and checks that it reads back. `world` is the document's, without errors and with its tables and
/// the sizes of its chunk files, and with no profile applied yet. The `x-` keys are copied from the document.
Result<Export> exportOf(const Document& document, World world, const ExportRequest& request);

/// Whether a regular file starts like an export.
bool isExportFile(const std::filesystem::path& file);

/// Writes an export and its objects file, and makes their folder. Neither is replaced until both are on the disk.
/// Unless `options.force` is set, each replaces only a file of its own kind, or an empty one.
Status writeExport(const std::filesystem::path& file, const Export& content, const OutputOptions& options = {});

} // namespace farfield
