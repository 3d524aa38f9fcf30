#pragma once

#include "farfield/world/grid.h"

namespace farfield {

enum class Severity : std::uint8_t { error, warning };

/// Keys and list indices from the file's root, such as {"groupings", "0", "lods"}.
using FieldPath = std::vector<std::string>;

struct Problem {
    Severity severity = Severity::error;
    FieldPath path;
    std::string message;
};

/// A world without errors can be given to the engine.
std::vector<Problem> validate(const World& world);
/// The part of `validate` that concerns assets and objects. It checks names against those tables that have been read.
std::vector<Problem> validateContent(const World& world);

/// Whether any item in a list of problems or diagnostics is an error.
template <class List>
bool hasErrors(const List& problems) {
    return std::any_of(problems.begin(), problems.end(),
                       [](const auto& problem) { return problem.severity == Severity::error; });
}

/// Builds the grid, or returns nullopt if its definition has errors.
std::optional<Grid> gridOf(const World& world, const GridDefinition& definition);
/// The same with the grouping's objects, which may have to be sorted first.
std::optional<Grid> gridOf(const World& world, const Grouping& grouping);
/// A LOD's span. In a grouping with errors it is still a power of two within the limit, and none smaller than before
/// it.
int usableSpan(const Grouping& grouping, int lod);
/// Why a blueprint cannot be used with a grouping; nullopt if it can.
std::optional<std::string> incompatibility(const Blueprint& blueprint, const Grouping& grouping, const Grid& grid);
/// Why a keep-alive cannot be used with a grouping; nullopt if it can.
std::optional<std::string> incompatibility(const KeepAlive& keepAlive, const Grouping& grouping, const Grid& grid);

} // namespace farfield
