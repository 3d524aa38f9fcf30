#pragma once

#include "farfield/formats/documents.h"
#include "farfield/world/file_reader.h"
#include "farfield/world/object_index.h"

// Reads the objects file beside an export. Its index is read at once, and a cell's objects only when they are wanted.
namespace farfield {

/// The key of an export that says which objects file it was written with.
inline constexpr std::string_view objectsChecksumKey = "objects_checksum";

/// Gives a valid export's world the tables in its objects file, if it names one. The file stays open while they live.
/// False if that fails, and the document's diagnostics then say why. A null reader means the disk.
bool attachObjectsFile(Document& document, World& world, const std::shared_ptr<FileReader>& reader = {});

/// The same for a file and its expected checksum. Names that refer to nothing are left for `validate` to find.
Status attachObjectsFile(const std::filesystem::path& path, std::string_view checksum, World& world,
                         const std::shared_ptr<FileReader>& reader = {});

/// Whether a file starts like an objects file.
bool isObjectsFile(const std::filesystem::path& path);

// These take an index of a table in memory, or of an objects file. Any thread may call them.

/// The names of the user's own columns.
std::vector<std::string> columnNames(const ObjectIndex& index);
/// All of a cell's objects, with their own assets.
Result<std::vector<PlacedObject>> objectsIn(const ObjectIndex& index, const AssetCatalog& catalog,
                                            const GridCell& cell);

// These read an objects file, and do nothing for the index of a table in memory. Any thread may call them.

/// The objects that a LOD keeps of some cells, with their own assets.
Result<std::vector<PlacedObject>> readKeptObjects(const ObjectIndex& index, int lod, std::span<const GridCell> cells);
/// Reads every record, and reports the first that is damaged.
Status verifyObjects(const ObjectIndex& index);

} // namespace farfield
