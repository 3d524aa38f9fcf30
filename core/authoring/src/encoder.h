#pragma once

#include <string>
#include <string_view>

namespace farfield {

/// The opposite of `decodeText`: gives `text` the encoding, byte-order mark and line ends of the file `original`.
std::string encodeLike(const std::string& original, std::string_view text);

} // namespace farfield
