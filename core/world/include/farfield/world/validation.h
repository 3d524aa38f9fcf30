#pragma once

#include "farfield/world/grid.h"

namespace farfield {

struct Scenario;

enum class Severity : std::uint8_t { error, warning };

/// Keys and list places from the file's root, such as {"groupings", "0", "lods"}.
using FieldPath = std::vector<std::string>;

struct Problem {
    Severity severity = Severity::error;
    FieldPath path;
    std::string message;
};

/// A world without errors can be given to the engine.
std::vector<Problem> validate(const World& world);
/// What can be said without the scenario's world.
std::vector<Problem> validate(const Scenario& scenario);
/// Also follows each step's names through the world, which must have no errors.
std::vector<Problem> validate(const Scenario& scenario, const World& world);

/// For a list of anything with a `severity`.
template <class List>
bool hasErrors(const List& problems) {
    return std::any_of(problems.begin(), problems.end(),
                       [](const auto& problem) { return problem.severity == Severity::error; });
}

/// None if the definition has errors that leave it without one.
std::optional<Grid> gridOf(const World& world, const GridDefinition& definition);
/// Why a blueprint cannot serve a grouping, if it cannot.
std::optional<std::string> incompatibility(const Blueprint& blueprint, const Grouping& grouping, const Grid& grid);
/// Why a keep-alive cannot live in a grouping, if it cannot.
std::optional<std::string> incompatibility(const KeepAlive& keepAlive, const Grouping& grouping, const Grid& grid);

} // namespace farfield
