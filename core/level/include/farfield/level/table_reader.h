#pragma once

#include "farfield/world/object_table.h"
#include "farfield/world/result.h"

#include <filesystem>

// Reads the CSV tables of docs/levels.md, plain or gzipped. An error reads `FILE:LINE: cause`, or `FILE: cause`. A name
// that refers to no asset, or to two, is not an error here: `AssetCatalog::problems` and `validate` report those.
namespace farfield {

/// What an import needs beyond what a world does.
struct TableDetails {
    /// The unit of a length for which the table names none.
    std::string_view lengthUnit = "m";

    // The readers fill these in.
    std::vector<bool> blankBytes{};
    /// The user's own columns, with a row for each asset and for each pair.
    std::vector<TextColumn> assetColumns{};
    std::vector<TextColumn> needsColumns{};
};

/// Reads `folder / file`. Messages call it `file`.
Result<ObjectTable> readObjectTable(const std::filesystem::path& folder, const std::string& file,
                                    TableDetails* details = nullptr);
/// Reads an assets table, and its needs table if `files` names one. Each `model` is made relative to `folder`.
Result<AssetTable> readAssetTable(const std::filesystem::path& folder, const AssetTableFiles& files,
                                  TableDetails* details = nullptr);

// The same, from a file's bytes.

Result<ObjectTable> parseObjectTable(std::string bytes, const std::string& file, TableDetails* details = nullptr);
/// `file` is relative to the world's folder, and so is each `model` in the result.
Result<AssetTable> parseAssetTable(std::string bytes, const std::string& file, TableDetails* details = nullptr);
/// Fills in the table's `needsFile`, `names` and `needs`.
Status parseNeedsTable(std::string bytes, const std::string& file, AssetTable& table, TableDetails* details = nullptr);

} // namespace farfield
