#include "encoding.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <deque>
#include <map>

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

std::string toUtf16(std::string_view text, bool bigEndian) {
    std::string raw;
    const auto add = [&](std::uint32_t unit) {
        raw += static_cast<char>(bigEndian ? unit >> 8 : unit);
        raw += static_cast<char>(bigEndian ? unit : unit >> 8);
    };
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<unsigned char>(text[at++]);
        const int length = std::countl_one(lead);
        std::uint32_t code = lead & (0x7FU >> length);
        for (int left = length - 1; left > 0 && at < text.size(); --left) {
            code = code << 6 | (static_cast<unsigned char>(text[at++]) & 0x3FU);
        }
        if (code >= 0x10000) {
            add(0xD800 | (code - 0x10000) >> 10);
            code = 0xDC00 | (code & 0x3FFU);
        }
        add(code);
    }
    return raw;
}

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

std::string_view withoutMark(std::string_view text) {
    return text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

/// Calls `visit` with each line and its end, which only the last can lack.
template <class Visit>
void forEachLine(std::string_view text, Visit&& visit) {
    while (!text.empty()) {
        const std::size_t length =
            std::find_if(text.begin(), text.end(), [](char letter) { return letter == '\n' || letter == '\r'; }) -
            text.begin();
        const std::string_view end = text.substr(length, text.substr(length).starts_with("\r\n") ? 2 : 1);
        visit(text.substr(0, length), end);
        text.remove_prefix(length + end.size());
    }
}

} // namespace

Encoding::Encoding(std::string raw) {
    if (raw.size() >= 2) {
        // Without a byte-order mark, UTF-16 shows in the zero half of its first ASCII letter.
        bigEndian_ = raw.starts_with("\xFE\xFF") || (raw[0] == 0 && raw[1] != 0);
        utf16_ = bigEndian_ || raw.starts_with("\xFF\xFE") || (raw[0] != 0 && raw[1] == 0);
    }
    utf8_ = utf16_ ? fromUtf16(raw, bigEndian_) : std::move(raw);
}

std::string Encoding::normalised() const {
    std::string text;
    text.reserve(utf8_.size());
    forEachLine(withoutMark(utf8_), [&text](std::string_view line, std::string_view end) {
        text.append(line).append(end.empty() ? "" : "\n");
    });
    return text;
}

std::string Encoding::encode(std::string_view text) const {
    // A line that was there before keeps its own end, so that a file with mixed ones does not change throughout.
    std::map<std::string_view, std::deque<std::string_view>> ends;
    std::string_view usual;
    forEachLine(withoutMark(utf8_), [&](std::string_view line, std::string_view end) {
        if (!end.empty()) {
            ends[line].push_back(end);
            usual = usual.empty() ? end : usual;
        }
    });
    std::string result(utf8_.starts_with(byteOrderMark) ? byteOrderMark : "");
    forEachLine(text, [&](std::string_view line, std::string_view end) {
        if (std::deque<std::string_view>& known = ends[line]; !end.empty() && !known.empty()) {
            end = known.front();
            known.pop_front();
        } else if (!end.empty() && !usual.empty()) {
            end = usual;
        }
        result.append(line).append(end);
    });
    return utf16_ ? toUtf16(result, bigEndian_) : result;
}

bool isUtf8(const std::string& text) {
    using Json = nlohmann::json;
    const Json value(text);
    return value.dump(-1, ' ', false, Json::error_handler_t::ignore).size() ==
           value.dump(-1, ' ', false, Json::error_handler_t::replace).size();
}

} // namespace farfield
