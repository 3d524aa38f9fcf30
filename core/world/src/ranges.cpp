#include "farfield/world/ranges.h"

#include "farfield/world/text.h"

namespace farfield::fields {
namespace {

template <class T>
std::optional<std::string> outside(T value, T min, T max, std::string_view unit) {
    const std::string_view space = unit.empty() ? "" : " ";
    if (!(value >= min)) {
        return text::join("must be at least ", min, space, unit, ", not ", value);
    }
    return value > max ? std::optional(text::join("is ", value, ", past the limit of ", max, space, unit))
                       : std::nullopt;
}

} // namespace

std::optional<std::string> rangeError(std::int64_t value, Integer kind) {
    return outside(value, kind.min, kind.max, "");
}

std::optional<std::string> rangeError(double value, Number kind) {
    return outside(value, kind.min, kind.max, kind.unit);
}

std::optional<std::string> rangeError(Bytes value, Size kind) {
    return value > kind.max ? std::optional("is past the limit of " + text::bytes(kind.max)) : std::nullopt;
}

std::optional<std::string> rangeError(Bytes value, Throughput) {
    return value == 0 ? std::optional<std::string>("must be at least 1 B/s") : std::nullopt;
}

std::optional<std::string> rangeError(Time value, Duration kind) {
    if (value < kind.min) {
        return kind.min == Time{0} ? "must not be negative" : "must be more than 0";
    }
    return value > kind.max ? std::optional(text::join("is past the limit of ", toSeconds(kind.max), " s"))
                            : std::nullopt;
}

std::optional<std::string> rangeError(const Vec3& value, Position) {
    return limits::allows(value) ? std::nullopt
                                 : std::optional<std::string>("must be finite and within the limit of 10^12 m");
}

std::optional<std::string> rangeError(const IndexRange& range, Range) {
    if (range.min > range.max) {
        return text::join("runs backwards; write ", range.max, "..", range.min);
    }
    return inRange(range.min, cellIndex) && inRange(range.max, cellIndex)
               ? std::nullopt
               : std::optional<std::string>("is past the limit of 2^62 for an index");
}

std::optional<std::string> rangeError(const std::string& name, Name) {
    return name.empty() ? std::optional<std::string>("must not be empty") : std::nullopt;
}

} // namespace farfield::fields
