#pragma once

#include "farfield/import/import.h"

namespace farfield {

/// Gives the result a grid and LODs that suit its samples and the request.
Status proposeDesign(ImportResult& result, const ImportRequest& request);
/// The text of the proposed world, which streams the pack. The height is that of the terrain's middle.
std::string starterWorld(const ImportResult& result, double middleHeight, const std::string& name,
                         const std::string& packName);

} // namespace farfield
