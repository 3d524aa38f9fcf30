#pragma once

#include "farfield/formats/values.h"
#include "farfield/world/field.h"
#include "farfield/world/text.h"

// Each kind of single value, to and from what a person types into a field.
namespace farfield::fields {

inline std::string spell(const std::string& value, Text) {
    return value;
}
inline std::string spell(const std::string& value, Name) {
    return value;
}
inline std::string spell(bool value, Flag) {
    return value ? "true" : "false";
}
inline std::string spell(std::int64_t value, Integer) {
    return std::to_string(value);
}
inline std::string spell(double value, Number) {
    return text::number(value);
}
inline std::string spell(Bytes value, Size) {
    return spellSize(value);
}
inline std::string spell(Bytes value, Throughput) {
    return spellSize(value) + "/s";
}
inline std::string spell(Time value, Duration) {
    return spellTime(value);
}
inline std::string spell(const IndexRange& value, Range) {
    return spellRange(value);
}

template <class T, class Kind>
Result<T> within(Result<T> value, T min, T max, Kind kind) {
    if (value && (*value < min || *value > max)) {
        return Error{*value < min ? "it must be at least " + spell(min, kind)
                                  : "it must be at most " + spell(max, kind)};
    }
    return value;
}

inline Result<std::string> interpret(const std::string& typed, Text) {
    return typed;
}
inline Result<std::string> interpret(const std::string& typed, Name) {
    return typed.empty() ? Error{"it must not be empty"} : Result(typed);
}
inline Result<bool> interpret(const std::string& typed, Flag) {
    return parseFlag(typed);
}
inline Result<std::int64_t> interpret(const std::string& typed, Integer kind) {
    return within(parseInteger(typed), kind.min, kind.max, kind);
}
inline Result<Bytes> interpret(const std::string& typed, Size kind) {
    return within(parseSize(typed), Bytes{0}, kind.max, kind);
}
inline Result<Bytes> interpret(const std::string& typed, Throughput kind) {
    return within(parseThroughput(typed), Bytes{1}, UINT64_MAX, kind);
}
inline Result<Time> interpret(const std::string& typed, Duration kind) {
    return within(parseTime(typed), kind.min, limits::duration, kind);
}

inline Result<double> interpret(const std::string& typed, Number kind) {
    const std::string plain = text::lowerCase(typed);
    const bool kilometres = kind.unit == "m" && plain.ends_with("km");
    const std::size_t unit = kilometres ? 2 : plain.ends_with(kind.unit) ? kind.unit.size() : 0;
    const Result<double> number = parseNumber(plain.substr(0, plain.size() - unit));
    return within(number ? Result(*number * (kilometres ? 1000 : 1)) : number, kind.min, kind.max, kind);
}

inline Result<IndexRange> interpret(const std::string& typed, Range) {
    Result<IndexRange> range = parseRange(typed);
    if (range && (range->min > range->max || range->min < -limits::index || range->max > limits::index)) {
        return Error{range->min > range->max ? "it runs backwards" : "it is past the limit of 2^62"};
    }
    return range;
}

} // namespace farfield::fields
