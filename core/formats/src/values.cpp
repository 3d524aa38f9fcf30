#include "farfield/formats/values.h"

#include "farfield/world/text.h"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>

namespace farfield {
namespace {

struct Unit {
    std::string_view name;
    double factor;
};

constexpr double kibi = 1024;
constexpr std::array sizeUnits{Unit{"", 1},
                               Unit{"b", 1},
                               Unit{"kb", 1e3},
                               Unit{"mb", 1e6},
                               Unit{"gb", 1e9},
                               Unit{"tb", 1e12},
                               Unit{"kib", kibi},
                               Unit{"mib", kibi* kibi},
                               Unit{"gib", kibi* kibi* kibi},
                               Unit{"tib", kibi* kibi* kibi* kibi}};
constexpr std::array timeUnits{Unit{"", 1e9}, Unit{"s", 1e9},    Unit{"ms", 1e6},  Unit{"us", 1e3},
                               Unit{"ns", 1}, Unit{"min", 60e9}, Unit{"h", 3600e9}};
constexpr double largestInteger = 9e18;

std::string_view trim(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space :
             {std::string_view(" "), std::string_view("\t"), std::string_view("\n"), noBreakSpace}) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

std::string_view withoutPlus(std::string_view text) {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

Error expected(std::string_view what, std::string_view text) {
    const std::size_t comma = text.find(',');
    const auto digitAt = [text](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    const bool decimalComma = comma != std::string_view::npos && digitAt(comma - 1) && digitAt(comma + 1);
    return {text::join("expected ", what, ", not ", text::quote(text),
                       decimalComma ? "; write decimals with a point, and no comma between thousands" : "")};
}

struct Quantity {
    double value = 0;
    std::string_view unit;
};

std::optional<Quantity> split(std::string_view text) {
    text = withoutPlus(trim(text));
    Quantity quantity;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), quantity.value);
    if (error != std::errc{} || !std::isfinite(quantity.value)) {
        return std::nullopt;
    }
    quantity.unit = trim(text.substr(end - text.data()));
    return quantity;
}

Result<std::int64_t> scaled(std::string_view text, std::span<const Unit> units, std::string_view what) {
    const std::optional<Quantity> quantity = split(text);
    const std::string name = text::lowerCase(quantity ? quantity->unit : "");
    const auto unit = std::find_if(units.begin(), units.end(), [&name](const Unit& item) { return item.name == name; });
    if (!quantity || unit == units.end()) {
        return expected(what, text);
    }
    const double value = std::round(quantity->value * unit->factor);
    if (value < 0 || value > largestInteger) {
        return Error{text::quote(text) + (value < 0 ? " must not be negative" : " is past the limit of 64 bits")};
    }
    return static_cast<std::int64_t>(value);
}

/// The value in whichever unit needs the fewest digits and loses nothing, or else `plain`.
std::string shortestForm(double value, std::span<const Unit> units, std::string plain) {
    std::size_t fewestDigits = plain.find(' ');
    for (const Unit& unit : units) {
        const double count = std::round(value / unit.factor * 1000) / 1000;
        const std::string digits = text::number(count);
        if (count >= 1 && std::round(count * unit.factor) == value && digits.size() < fewestDigits) {
            fewestDigits = digits.size();
            plain = text::join(digits, unit.name);
        }
    }
    return plain;
}

} // namespace

Result<double> parseNumber(std::string_view text) {
    const std::optional<Quantity> quantity = split(text);
    if (!quantity || !quantity->unit.empty()) {
        return expected("a finite number, such as 256 or 0.5", text);
    }
    return quantity->value;
}

Result<std::int64_t> parseInteger(std::string_view text) {
    const std::string_view digits = withoutPlus(trim(text));
    std::int64_t exact = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), exact);
    if (error == std::errc{} && end == digits.data() + digits.size()) {
        return exact;
    }
    const Result<double> number = parseNumber(text); // 4.0 and 1e3
    if (!number || *number != std::floor(*number)) {
        return expected("a whole number", text);
    }
    if (std::abs(*number) > largestInteger) {
        return Error{text::quote(text) + " is past the limit of 64 bits"};
    }
    return static_cast<std::int64_t>(*number);
}

std::optional<std::size_t> parseIndex(std::string_view text) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(index) : std::nullopt;
}

Result<bool> parseFlag(std::string_view text) {
    const std::string word = text::lowerCase(trim(text));
    if (word == "true" || word == "yes" || word == "on") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off") {
        return false;
    }
    return expected("true or false", text);
}

Result<Bytes> parseSize(std::string_view text) {
    if (const auto quantity = split(text); quantity && (quantity->unit == "Mb" || quantity->unit == "Gb")) {
        return Error{text::join(text::quote(quantity->unit), " means bits; sizes are in bytes, so write ",
                                quantity->unit.substr(0, 1), "B or ", quantity->unit.substr(0, 1), "iB")};
    }
    const Result<std::int64_t> bytes = scaled(text, sizeUnits, "a size, such as 4096, 64 KiB or 1.5 GB");
    return bytes ? Result<Bytes>(static_cast<Bytes>(*bytes)) : bytes.error();
}

Result<Bytes> parseThroughput(std::string_view text) {
    const std::size_t slash = text.rfind('/');
    if (slash == std::string_view::npos || text::lowerCase(trim(text.substr(slash + 1))) != "s") {
        return expected("a size and /s, such as 100 MB/s", text);
    }
    return parseSize(text.substr(0, slash));
}

Result<Time> parseTime(std::string_view text) {
    const Result<std::int64_t> nanoseconds = scaled(text, timeUnits, "a time, such as 2 s, 250 ms or 1 min");
    return nanoseconds ? Result<Time>(Time{*nanoseconds}) : nanoseconds.error();
}

Result<IndexRange> parseRange(std::string_view text) {
    if (text::lowerCase(trim(text)) == "all") {
        return IndexRange{.all = true};
    }
    const std::size_t dots = text.find("..");
    const Result<std::int64_t> first = parseInteger(text.substr(0, dots));
    const Result<std::int64_t> last = dots == std::string_view::npos ? first : parseInteger(text.substr(dots + 2));
    if (!first || !last || text.find("...") != std::string_view::npos) {
        return expected("an index such as 7, a range such as 3..5, or all", text);
    }
    return IndexRange{*first, *last};
}

std::optional<std::array<int, 2>> parseColumnsAndRows(std::string_view text) {
    const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
    const Result<std::int64_t> columns = parseInteger(text.substr(0, cross));
    const Result<std::int64_t> rows = parseInteger(text.substr(std::min(cross + 1, text.size())));
    const bool valid = columns && rows && std::min(*columns, *rows) >= 1 && std::max(*columns, *rows) <= INT32_MAX;
    return valid ? std::optional(std::array{static_cast<int>(*columns), static_cast<int>(*rows)}) : std::nullopt;
}

std::optional<std::array<double, 2>> parseInterval(std::string_view text) {
    const std::size_t dots = std::min(text.find(".."), text.size());
    const Result<double> low = parseNumber(text.substr(0, dots));
    const Result<double> high = parseNumber(text.substr(std::min(dots + 2, text.size())));
    return low && high && *low < *high && std::max(-*low, *high) <= 1e9 ? std::optional(std::array{*low, *high})
                                                                        : std::nullopt;
}

std::string formatNumber(double value) {
    std::string digits = text::number(value == 0 ? 0.0 : value); // never -0
    const std::size_t exponent = digits.find('e');
    return exponent != std::string::npos && digits.find('.') == std::string::npos ? digits.insert(exponent, ".0")
                                                                                  : digits;
}

std::string formatSize(Bytes bytes) {
    constexpr std::array units{Unit{" TiB", kibi * kibi * kibi * kibi},
                               Unit{" GiB", kibi * kibi * kibi},
                               Unit{" MiB", kibi * kibi},
                               Unit{" KiB", kibi},
                               Unit{" TB", 1e12},
                               Unit{" GB", 1e9},
                               Unit{" MB", 1e6},
                               Unit{" kB", 1e3}};
    return shortestForm(static_cast<double>(bytes), units, text::join(bytes, " B"));
}

std::string formatTime(Time time) {
    constexpr std::array units{Unit{" s", 1e9}, Unit{" ms", 1e6}, Unit{" us", 1e3}};
    return time == Time{0} ? "0 s"
                           : shortestForm(static_cast<double>(time.count()), units, text::join(time.count(), " ns"));
}

std::string formatRange(const IndexRange& range) {
    return range.all ? "all" : range.min == range.max ? text::join(range.min) : text::join(range.min, "..", range.max);
}

} // namespace farfield
