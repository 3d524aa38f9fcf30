#pragma once

#include "farfield/authoring/raster.h"
#include "farfield/terrain/pack.h"
#include "farfield/writing/safe_file.h"

#include <functional>

namespace farfield {

/// Fills in a row, by its number from the south. It must have no voids. An error ends the work.
using RowReader = std::function<Status(int row, std::span<float> heights)>;

/// Writes a terrain pack, and leaves committing it to the caller. It asks for each row once, in order, and holds only
/// about 130 of them.
Status writePack(const PackShape& shape, const RowReader& rows, SafeFile& file);
/// Writes and commits a terrain pack.
Status writePack(const Raster& raster, bool wholeMetres, const std::filesystem::path& path);

} // namespace farfield
