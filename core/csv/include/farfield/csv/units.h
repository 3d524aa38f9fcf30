#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace farfield {

/// What a column holds. Lengths are read as metres, and angles as degrees.
enum class Measure : std::uint8_t { text, ratio, length, angle, bytes };

/// A value in this unit, times `times` and divided by `per`, is one in the measure's own. Dividing keeps 35 cm at
/// exactly the 0.35 m that a user would type.
struct UnitFactor {
    double times = 1;
    double per = 1;

    double apply(double value) const { return per == 1 ? value * times : value * times / per; }
    bool operator==(const UnitFactor&) const = default;
};

/// Looks a unit up, in any letter case.
std::optional<UnitFactor> findUnit(Measure measure, std::string_view name);
/// For a message, such as "deg or rad".
std::string_view unitExamples(Measure measure);

} // namespace farfield
