#pragma once

#include "farfield/simulation/rng.h"
#include "parameters.h"

#include <map>

namespace farfield {

/// A scenario that every setting is run on.
struct TuningCase {
    /// Its limits count in this order.
    enum class Kind : std::uint8_t { given, witness, margin };

    Kind kind = Kind::given;
    /// Empty without profiles.
    std::string profile;
    std::string name;
    /// The profile's storage and tick are in it.
    Scenario scenario;
    /// The run of a given scenario in the world as it was.
    std::optional<RunHistory> before{};
};

/// Changes one parameter at a time, and then several at random, until nothing improves.
class SettingSearch {
public:
    /// The index of the choice for each parameter.
    using Setting = std::vector<std::size_t>;

    /// Lower is better. Members are compared in order.
    struct Score {
        /// The number of limits that held before tuning and are broken now.
        int newlyBroken = INT32_MAX;
        /// The total excess over the limits, for each kind of case.
        std::array<double, 3> breach{};
        /// How much void, coarse and degraded time have grown where no limit covers them, and likewise the
        /// largest set of objects.
        double regression = 0;
        Bytes loaded = 0;
        int changes = 0;
        Bytes peak = 0;

        auto operator<=>(const Score&) const = default;
    };

    SettingSearch(const World& world, const Sources& sources, std::vector<Parameter> parameters, bool variesCells,
                  std::int64_t seed, Work& work);

    /// Fails if it cannot be run in the world as it was.
    Status add(TuningCase added);
    /// Goes on from the best setting so far. It takes the work's progress up to `share`.
    void improve(double firstShare, double lastShare);

    World worldWith(const Setting& setting) const;
    Result<RunHistory> run(const World& world, const TuningCase& which) const;
    /// False if the setting causes a new warning, such as a cushion that leaves the player without ground.
    bool isValid(const World& world) const;

    const std::vector<Parameter>& parameters() const { return parameters_; }
    const std::vector<TuningCase>& cases() const { return cases_; }
    const Setting& best() const { return best_; }
    const Score& scoreOf(const Setting& setting) const { return tried_.at(setting).score; }
    int tried() const { return static_cast<int>(tried_.size()); }

private:
    struct Tried {
        Score score;
        /// The cases that the score has in it.
        std::size_t cases = 0;
    };

    void tryAll(std::vector<Setting> candidates);
    /// Runs the cases that it lacks. It gives up once it is worse than `rival`, since a score only grows.
    Tried completed(const Setting& setting, Tried tried, const Score& rival) const;

    const World& world_;
    const Sources& sources_;
    std::vector<Parameter> parameters_;
    bool variesCells_;
    std::int64_t mostObjectsBefore_;
    Rng rng_;
    Work& work_;
    std::size_t problemsBefore_;
    std::vector<TuningCase> cases_;
    Setting best_;
    std::map<Setting, Tried> tried_;
};

} // namespace farfield
