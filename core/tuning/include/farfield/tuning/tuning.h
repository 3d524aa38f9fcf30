#pragma once

#include "farfield/simulation/run_history.h"

namespace farfield {

struct NamedScenario {
    std::string name;
    Scenario scenario;
};

/// The cushions, look-aheads and pools that a search has found.
struct Tuning {
    struct Change {
        /// "the cushion of 'on-foot'"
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
    /// In a sentence.
    std::string verdict() const;
    /// It has as many groupings, LODs and blueprints.
    bool fits(const World& world) const;
    /// Changes those settings, and nothing else, in a world that fits.
    void applyTo(World& world) const;
};

/// Searches for the least loading that keeps the scenarios' limits, or else for what breaks them least. Rings, ranges
/// and cells stay as they are. The same seed gives the same result on any number of cores.
Result<Tuning> tune(const World& world, const Sources& sources, const std::vector<NamedScenario>& scenarios,
                    std::int64_t seed, Work& work);

/// `farfield-tuning/1`.
void writeJson(const Tuning& tuning, std::ostream& out);
void writeText(const Tuning& tuning, std::ostream& out);

} // namespace farfield
