#pragma once

#include "farfield/world/limits.h"

#include <array>
#include <string_view>

// The types with which fields.h and scenario_fields.h describe each key, once. A record's
// `describe(Of<Record>, visit)` calls `visit(Field, pointer to member, kind)` for each of its keys. The reader, the
// writer and the range check are such visitors. A member may be a std::optional of what its kind holds.
namespace farfield::fields {

template <class T>
struct Of {};

enum class Presence : std::uint8_t { optional, required };
inline constexpr Presence required = Presence::required;

struct Field {
    std::string_view key;
    std::string_view help;
    Presence presence = Presence::optional;
    /// Set this on every key that is newer than `farfield-export/1`. An export then has the key only where its value
    /// is not the default, and lists the feature in `requires`, so that older runtimes read all other exports.
    std::string_view feature;
};

/// The `feature` of a key that no runtime needs. An export never has such a key.
inline constexpr std::string_view neverExported = "-";

struct Text {};
struct Name {};
struct Flag {};
struct Position {};
struct Range {};
struct Record {};
struct Throughput {};

struct Integer {
    std::int64_t min;
    std::int64_t max;
};

struct Number {
    double min;
    double max;
    std::string_view unit;
};

struct Size {
    Bytes max = limits::bytesPerSet;
};

struct Duration {
    Time min{0};
    Time max = limits::duration;
};

/// The words are in the order of the enumeration.
template <std::size_t count>
struct Choice {
    std::array<std::string_view, count> words;
};

template <class Kind>
struct ListOf {
    Kind item;
};

// Values with a syntax of their own.
struct Sizes {};
struct AxisNames {};
struct BlueprintMap {};
/// Like `BlueprintMap`, but `~` is kept, as an empty name.
struct BlueprintChanges {};
struct TrackedGroupings {};
struct SwitchConditions {};
struct StorageModel {};

/// The base of kinds that other libraries define. Such a library overloads `readCustom` and `checkCustom` for them.
struct CustomKind {};

inline constexpr Number cellSize{limits::smallestCell, limits::position, "m"};
inline constexpr Number metres{0, limits::position, "m"};
inline constexpr Number worldCoordinate{-limits::position, limits::position, "m"};
inline constexpr Number travelSpeed{1e-6, limits::position, "m/s"};
inline constexpr Number compassHeading{-1e6, 1e6, ""};
inline constexpr Number rangeFactor{limits::smallestRangeScale, limits::rangeScale, ""};
inline constexpr Duration mainThreadTime{Time{0}, limits::mainThreadTime};
inline constexpr Choice<5> storagePresets{{"instant", "hdd", "sata-ssd", "nvme", "network"}};
inline constexpr Integer cellIndex{-limits::index, limits::index};
inline constexpr Integer axisCellCount{1, limits::cellsPerAxis};
inline constexpr Integer lodResolution{1, limits::resolution};
inline constexpr Integer lodNumber{1, limits::lods};
inline constexpr Integer chunkCount{1, limits::chunksPerSet};
inline constexpr Integer priority{-limits::priority, limits::priority};
inline constexpr Integer anyInteger{INT64_MIN, INT64_MAX};
inline constexpr ListOf<Record> records{};
inline constexpr ListOf<Name> nameList{};

} // namespace farfield::fields
