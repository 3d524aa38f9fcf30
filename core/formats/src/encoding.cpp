#include "farfield/formats/encoding.h"

#include <utf8.h>

namespace farfield {

Encoding encodingOf(std::string_view bytes) {
    if (bytes.size() < 2) {
        return Encoding::utf8;
    }
    // Without a byte-order mark, UTF-16 shows in the zero half of its first ASCII letter.
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) {
        return Encoding::utf16BigEndian;
    }
    return bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0) ? Encoding::utf16LittleEndian
                                                                             : Encoding::utf8;
}

Result<std::string> convertToUtf8(std::string bytes) {
    const Encoding encoding = encodingOf(bytes);
    if (encoding == Encoding::utf8) {
        return bytes;
    }
    const std::size_t high = encoding == Encoding::utf16BigEndian ? 0 : 1;
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t index = 0; index < units.size(); ++index) {
        units[index] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * index + high]) << 8 |
                                             static_cast<unsigned char>(bytes[2 * index + 1 - high]));
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        return Error{"this is binary data, or UTF-16 text with a damaged character; save it as UTF-8"};
    }
}

Result<std::string> decodeText(std::string bytes) {
    Result<std::string> converted = convertToUtf8(std::move(bytes));
    if (!converted) {
        return converted;
    }
    std::string& text = *converted;
    text.erase(0, text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    std::size_t kept = std::min(text.find('\r'), text.size());
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] != '\r' || text[at + 1] != '\n') {
            text[kept++] = text[at] == '\r' ? '\n' : text[at];
        }
    }
    text.resize(kept);
    return converted;
}

} // namespace farfield
