#pragma once

#include <string>

namespace farfield {

/// Text as any editor saves it, as UTF-8 with no byte-order mark and only LF for line ends. Lines keep their numbers.
std::string normaliseText(std::string raw);

} // namespace farfield
