#pragma once

#include "farfield/formats/values.h"
#include "farfield/world/field.h"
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
    return spellSize(value);
}
inline std::string formatField(Bytes value, Throughput) {
    return spellSize(value) + "/s";
}
inline std::string formatField(Time value, Duration) {
    return spellTime(value);
}
inline std::string formatField(const IndexRange& value, Range) {
    return spellRange(value);
}

template <class T, class Kind>
Result<T> within(Result<T> value, T min, T max, Kind kind) {
    if (value && (*value < min || *value > max)) {
        return Error{*value < min ? "it must be at least " + formatField(min, kind)
                                  : "it must be at most " + formatField(max, kind)};
    }
    return value;
}

inline Result<std::string> parseField(const std::string& typed, Text) {
    return typed;
}
inline Result<std::string> parseField(const std::string& typed, Name) {
    return typed.empty() ? Error{"it must not be empty"} : Result(typed);
}
inline Result<bool> parseField(const std::string& typed, Flag) {
    return parseFlag(typed);
}
inline Result<std::int64_t> parseField(const std::string& typed, Integer kind) {
    return within(parseInteger(typed), kind.min, kind.max, kind);
}
inline Result<Bytes> parseField(const std::string& typed, Size kind) {
    return within(parseSize(typed), Bytes{0}, kind.max, kind);
}
inline Result<Bytes> parseField(const std::string& typed, Throughput kind) {
    return within(parseThroughput(typed), Bytes{1}, UINT64_MAX, kind);
}
inline Result<Time> parseField(const std::string& typed, Duration kind) {
    return within(parseTime(typed), kind.min, limits::duration, kind);
}

inline Result<double> parseField(const std::string& typed, Number kind) {
    const std::string plain = text::lowerCase(typed);
    const bool kilometres = kind.unit == "m" && plain.ends_with("km");
    const std::size_t unit = kilometres ? 2 : plain.ends_with(kind.unit) ? kind.unit.size() : 0;
    const Result<double> number = parseNumber(plain.substr(0, plain.size() - unit));
    return within(number ? Result(*number * (kilometres ? 1000 : 1)) : number, kind.min, kind.max, kind);
}

inline Result<IndexRange> parseField(const std::string& typed, Range) {
    Result<IndexRange> range = parseRange(typed);
    if (range && (range->min > range->max || range->min < -limits::index || range->max > limits::index)) {
        return Error{range->min > range->max ? "it runs backwards" : "it is past the limit of 2^62"};
    }
    return range;
}

} // namespace farfield::fields
