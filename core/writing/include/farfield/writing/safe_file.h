#pragma once

#include "farfield/world/result.h"

#include <filesystem>
#include <string_view>

namespace farfield {

/// Whatever goes wrong, the file holds all of its old bytes or all of the new. It keeps its permissions, and a symbolic
/// link keeps pointing at it. A file that is read-only is refused.
Status writeAtomically(const std::filesystem::path& path, std::string_view bytes);

} // namespace farfield
