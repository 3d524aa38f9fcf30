#include "encoder.h"

#include "farfield/formats/encoding.h"

#include <utf8.h>

#include <algorithm>
#include <deque>
#include <map>

namespace farfield {
namespace {

std::string toUtf16(const std::string& text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : utf8::utf8to16(utf8::replace_invalid(text))) {
        bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
    }
    return bytes;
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

std::string encodeLike(const std::string& original, std::string_view text) {
    const Result<std::string> old = convertToUtf8(original);
    if (!old) {
        return std::string(text);
    }
    const std::string_view mark = old->starts_with(byteOrderMark) ? byteOrderMark : "";
    // A line that was there before keeps its own end, so that a file with mixed ones does not change throughout.
    std::map<std::string_view, std::deque<std::string_view>> ends;
    std::string_view usual;
    forEachLine(std::string_view(*old).substr(mark.size()), [&](std::string_view line, std::string_view end) {
        if (!end.empty()) {
            ends[line].push_back(end);
            usual = usual.empty() ? end : usual;
        }
    });
    std::string result(mark);
    forEachLine(text, [&](std::string_view line, std::string_view end) {
        if (std::deque<std::string_view>& known = ends[line]; !end.empty() && !known.empty()) {
            end = known.front();
            known.pop_front();
        } else if (!end.empty() && !usual.empty()) {
            end = usual;
        }
        result.append(line).append(end);
    });
    const Encoding encoding = encodingOf(original);
    return encoding == Encoding::utf8 ? result : toUtf16(result, encoding == Encoding::utf16BigEndian);
}

} // namespace farfield
