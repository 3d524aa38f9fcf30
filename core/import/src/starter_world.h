#pragma once

#include "farfield/import/import.h"

namespace farfield {

/// Gives the result a cell size and LODs that suit its samples, where the request has none.
void proposeGrid(ImportResult& result, const ImportRequest& request);
/// The text of a world that streams the pack, with a player at its middle, whose height is given.
std::string starterWorld(const ImportResult& result, double middleHeight, const std::string& name,
                         const std::string& packName);

} // namespace farfield
