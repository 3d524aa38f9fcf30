#pragma once

#include "farfield/simulation/comparison.h"

namespace farfield {

struct NamedScenario {
    std::string name;
    Scenario scenario;
};

/// The cushions, look-aheads and pools that a search has found.
struct Tuning {
    struct Change {
        /// What was changed, as in "the cushion of 'on-foot'".
        std::string setting;
        std::string from;
        std::string to;
    };
    struct Outcome {
        std::string scenario;
        RunHistory before;
        RunHistory after;
    };

    World tuned;
    std::vector<Change> changes;
    std::vector<Outcome> outcomes;
    /// The number of settings that were run.
    int tried = 0;

    bool keepsLimits() const;
    /// The result of the search, in a sentence.
    std::string verdict() const;
    /// Whether a world has as many groupings, LODs and blueprints as the tuned one.
    bool fits(const World& world) const;
    /// Copies the tuned cushions, look-aheads and pools into a world for which `fits` is true.
    void applyTo(World& world) const;
};

/// Searches for the cushions, look-aheads and pools that load least within the scenarios' limits, or else break them
/// least. The same seed gives the same result on any number of threads.
Result<Tuning> tune(const World& world, const Sources& sources, const std::vector<NamedScenario>& scenarios,
                    std::int64_t seed, Work& work);

/// Writes the `farfield-tuning/1` format.
void writeJson(const Tuning& tuning, std::ostream& out);
void writeText(const Tuning& tuning, std::ostream& out);

} // namespace farfield
