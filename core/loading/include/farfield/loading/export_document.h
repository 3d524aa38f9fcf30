#pragma once

#include "farfield/formats/documents.h"
#include "farfield/world/file_reader.h"

#include <map>

// The parts of reading an export that need no objects file.
namespace farfield {

/// Parses a file. A null reader means the disk.
Result<Document> openDocument(const std::filesystem::path& path, const std::shared_ptr<FileReader>& reader);

/// A valid export's `ExportedWorld::customKeys`.
Result<std::map<std::string, std::string>> customKeysOf(const Document& document);

} // namespace farfield
