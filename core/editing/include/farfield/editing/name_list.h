#pragma once

#include "farfield/world/result.h"

#include <string>
#include <string_view>
#include <vector>

// A list of names in one text field: commas between them, and double quotes around a name that would be misread.
namespace farfield {

std::string formatNames(const std::vector<std::string>& names);
/// Spaces within a name are kept. An empty text, and `[]`, are the empty list.
Result<std::vector<std::string>> parseNames(std::string_view typed);

} // namespace farfield
