#pragma once

#include "farfield/formats/values.h"
#include "farfield/world/ranges.h"
#include "farfield/world/text.h"

// Converts each kind of single value to and from the text in an inspector field.
namespace farfield::fields {

inline std::string formatField(const std::string& value, Text) {
    return value;
}
inline std::string formatField(const std::string& value, Name) {
    return value;
}
inline std::string formatField(bool value, Flag) {
    return value ? "true" : "false";
}
inline std::string formatField(std::int64_t value, Integer) {
    return std::to_string(value);
}
inline std::string formatField(double value, Number) {
    return text::number(value);
}
inline std::string formatField(Bytes value, Size) {
    return formatSize(value);
}
inline std::string formatField(Bytes value, Throughput) {
    return formatSize(value) + "/s";
}
inline std::string formatField(Time value, Duration) {
    return formatTime(value);
}
inline std::string formatField(const IndexRange& value, Range) {
    return formatRange(value);
}

/// Passes on a parsed value, unless it is outside the field's range.
template <class T, class Kind>
Result<T> checkRange(Result<T> value, Kind kind) {
    const std::optional<std::string> error = value ? rangeError(*value, kind) : std::nullopt;
    return error ? Error{"it " + *error} : value;
}

inline Result<std::string> parseField(const std::string& typed, Text) {
    return typed;
}
inline Result<std::string> parseField(const std::string& typed, Name kind) {
    return checkRange(Result(typed), kind);
}
inline Result<bool> parseField(const std::string& typed, Flag) {
    return parseFlag(typed);
}
inline Result<std::int64_t> parseField(const std::string& typed, Integer kind) {
    return checkRange(parseInteger(typed), kind);
}
inline Result<Bytes> parseField(const std::string& typed, Size kind) {
    return checkRange(parseSize(typed), kind);
}
inline Result<Bytes> parseField(const std::string& typed, Throughput kind) {
    return checkRange(parseThroughput(typed), kind);
}
inline Result<Time> parseField(const std::string& typed, Duration kind) {
    return checkRange(parseTime(typed), kind);
}

inline Result<double> parseField(const std::string& typed, Number kind) {
    const std::string plain = text::lowerCase(typed);
    const bool kilometres = kind.unit == "m" && plain.ends_with("km");
    const std::size_t unit = kilometres ? 2 : plain.ends_with(kind.unit) ? kind.unit.size() : 0;
    const Result<double> number = parseNumber(plain.substr(0, plain.size() - unit));
    return checkRange(number ? Result(*number * (kilometres ? 1000 : 1)) : number, kind);
}

inline Result<IndexRange> parseField(const std::string& typed, Range kind) {
    return checkRange(parseRange(typed), kind);
}

} // namespace farfield::fields
