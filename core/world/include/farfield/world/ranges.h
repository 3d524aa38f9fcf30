#pragma once

#include "farfield/world/definition.h"
#include "farfield/world/field.h"

// The one rule for which values a field allows. Files, forms and command-line options all call it.
namespace farfield::fields {

// Each returns nullopt for a value in range, or else the end of a sentence, such as "must be at least 1, not 0".
// NaN is never in range.
std::optional<std::string> rangeError(std::int64_t value, Integer kind);
std::optional<std::string> rangeError(double value, Number kind);
std::optional<std::string> rangeError(Bytes value, Size kind);
std::optional<std::string> rangeError(Bytes value, Throughput kind);
std::optional<std::string> rangeError(Time value, Duration kind);
std::optional<std::string> rangeError(const Vec3& value, Position kind);
std::optional<std::string> rangeError(const IndexRange& range, Range kind);
std::optional<std::string> rangeError(const std::string& name, Name kind);

template <class T, class Kind>
bool inRange(const T& value, Kind kind) {
    return !rangeError(value, kind);
}

} // namespace farfield::fields
