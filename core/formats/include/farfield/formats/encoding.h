#pragma once

#include "farfield/world/result.h"

#include <cstdint>
#include <string_view>

namespace farfield {

enum class Encoding : std::uint8_t { utf8, utf16LittleEndian, utf16BigEndian };

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

Encoding encodingOf(std::string_view bytes);

/// A file's bytes as UTF-8, with the byte-order mark and the line ends that it has.
Result<std::string> convertToUtf8(std::string bytes);

/// A file's bytes as the parsers need them: UTF-8, with no byte-order mark, and LF line ends.
Result<std::string> decodeText(std::string bytes);

} // namespace farfield
