#include "farfield/world/text.h"

#include <array>
#include <charconv>
#include <numeric>
#include <vector>

namespace farfield::text {
namespace {

constexpr std::size_t longestQuote = 60;

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = costs[0]++;
        for (std::size_t at = 1; at <= to.size(); ++at) {
            const std::size_t replace = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = costs[at];
            costs[at] = std::min({replace, costs[at] + 1, costs[at - 1] + 1});
        }
    }
    return costs.back();
}

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace

std::string number(double value) {
    std::array<char, 64> buffer{};
    char* const last = buffer.data() + buffer.size();
    const double magnitude = std::abs(value);
    const auto written = magnitude >= 1e-6 && magnitude < 1e12
                             ? std::to_chars(buffer.data(), last, value, std::chars_format::fixed)
                             : std::to_chars(buffer.data(), last, value);
    return {buffer.data(), written.ptr};
}

std::string bytes(Bytes count) {
    constexpr std::array units{" B", " KiB", " MiB", " GiB", " TiB"};
    auto value = static_cast<double>(count);
    std::size_t unit = 0;
    for (; value >= 1024 && unit + 1 < units.size(); ++unit) {
        value /= 1024;
    }
    return number(std::round(value * 10) / 10) + units[unit];
}

std::string cell(const EndlessCell& cell) {
    return join("row ", cell.row, ", column ", cell.column, cell.layer == 1 ? "" : join(", layer ", cell.layer));
}

std::string quote(std::string_view name) {
    std::size_t kept = std::min(name.size(), longestQuote);
    while (kept > 0 && kept < name.size() && continuesCharacter(name[kept])) {
        --kept;
    }
    std::string result = "'";
    for (const char letter : name.substr(0, kept)) {
        if (letter == '\n') {
            result += "\\n";
        } else {
            result += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
        }
    }
    return result + (kept < name.size() ? "...'" : "'");
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::string alternatives(std::span<const std::string_view> words) {
    std::string result;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (at > 0) {
            result += at + 1 == words.size() ? " or " : ", ";
        }
        result += words[at];
    }
    return result;
}

std::string_view nearest(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string plain = lowerCase(word.substr(0, longestQuote));
    std::string_view best;
    std::size_t fewestEdits = SIZE_MAX;
    for (const std::string_view candidate : candidates) {
        const std::size_t edits = editDistance(plain, lowerCase(candidate.substr(0, longestQuote)));
        if (edits < fewestEdits) {
            fewestEdits = edits;
            best = candidate;
        }
    }
    return best;
}

} // namespace farfield::text
