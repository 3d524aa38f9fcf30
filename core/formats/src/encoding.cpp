#include "encoding.h"

#include <cstdint>
#include <string_view>

namespace farfield {
namespace {

void appendUtf8(std::string& text, std::uint32_t code) {
    const int continuations = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const std::uint32_t lead = continuations == 0 ? 0 : 0xFF80U >> continuations;
    text += static_cast<char>(lead | code >> (6 * continuations));
    for (int left = continuations - 1; left >= 0; --left) {
        text += static_cast<char>(0x80U | (code >> (6 * left) & 0x3FU));
    }
}

std::string fromUtf16(std::string_view raw, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) {
        const std::uint32_t first = static_cast<unsigned char>(raw[at]);
        const std::uint32_t second = static_cast<unsigned char>(raw[at + 1]);
        return bigEndian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < raw.size(); at += 2) {
        std::uint32_t code = unitAt(at);
        if (code >> 10 == 0x36 && at + 3 < raw.size() && unitAt(at + 2) >> 10 == 0x37) { // a surrogate pair
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10 | (unitAt(at) & 0x3FFU));
        }
        appendUtf8(text, code);
    }
    return text;
}

} // namespace

std::string normaliseText(std::string raw) {
    if (raw.size() >= 2) {
        // Without a byte-order mark, UTF-16 shows in the zero half of its first ASCII letter.
        const bool bigEndian = raw.starts_with("\xFE\xFF") || (raw[0] == 0 && raw[1] != 0);
        if (bigEndian || raw.starts_with("\xFF\xFE") || (raw[0] != 0 && raw[1] == 0)) {
            raw = fromUtf16(raw, bigEndian);
        }
    }
    std::size_t kept = 0;
    for (std::size_t at = raw.starts_with("\xEF\xBB\xBF") ? 3 : 0; at < raw.size(); ++at) {
        if (raw[at] != '\r' || at + 1 == raw.size() || raw[at + 1] != '\n') {
            raw[kept++] = raw[at] == '\r' ? '\n' : raw[at];
        }
    }
    raw.resize(kept);
    return raw;
}

} // namespace farfield
