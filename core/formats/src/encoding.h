#pragma once

#include <string>
#include <string_view>

namespace farfield {

/// How a text was saved: its Unicode form, its byte-order mark and its line ends.
class Encoding {
public:
    explicit Encoding(std::string raw);

    /// As UTF-8 with no byte-order mark and only LF for line ends. Lines keep their numbers.
    std::string normalised() const;
    /// A normalised text, saved the way that this one was.
    std::string encode(std::string_view text) const;

private:
    std::string utf8_;
    bool utf16_ = false;
    bool bigEndian_ = false;
};

bool isUtf8(const std::string& text);

} // namespace farfield
