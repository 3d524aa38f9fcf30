// Safe speeds, found by running the engine: straight runs through the heaviest place of each part of the world.
#include "farfield/simulation/simulation.h"
#include "farfield/world/limits.h"
#include "speed_parts.h"

namespace farfield {
namespace {

/// Of the search for a speed.
constexpr double precision = 1.03;

/// A straight way that ends in a part. Flaws count from `runUp` metres on, which uses up what was loaded at the start.
struct Approach {
    Vec3 from;
    Vec3 to;
    double runUp = 0;
};

/// Each way along the columns, the rows and both diagonals.
std::vector<Approach> runsThrough(const Survey& survey, const Bounds& part, const Vec3& aim, int upward) {
    constexpr double mostCellsEachSide = 3;
    // A disk that is a tenth too slow takes ten times the pattern's reach to use up what was loaded ahead.
    const double runUp = 12 * std::max({2.0, survey.reach.x / survey.coarsestCell.x,
                                        survey.reach[upward] / survey.coarsestCell[upward]});
    Bounds open = survey.domain;
    for (const int axis : {0, upward}) {
        open.min[axis] = survey.repeatsAlong(axis) ? -limits::position : open.min[axis];
        open.max[axis] = survey.repeatsAlong(axis) ? limits::position : open.max[axis];
    }
    // How many steps from the aim, up to `most`, stay well inside the bounds.
    const auto stepsWithin = [&](const Bounds& bounds, const Vec3& step, double most) {
        for (const int axis : {0, upward}) {
            const double room = (step[axis] > 0 ? bounds.max[axis] - aim[axis] : aim[axis] - bounds.min[axis]) -
                                survey.finestCell[axis] / 4;
            most = step[axis] != 0 ? std::clamp(room / std::abs(step[axis]), 0.0, most) : most;
        }
        return most;
    };
    std::vector<Approach> runs;
    for (const auto& [east, north] : {std::pair{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        Vec3 step{east * survey.coarsestCell.x, 0, 0};
        step[upward] = north * survey.coarsestCell[upward];
        // Holes come and go from cell to cell, so even in a small part they are looked for over several.
        const double entry = std::max(stepsWithin(part, step * -1, mostCellsEachSide), 1.5) + 0.25;
        const double start = stepsWithin(open, step * -1, entry + runUp);
        runs.push_back({aim - step * start, aim + step * stepsWithin(part, step, mostCellsEachSide),
                        (start - entry) * length(step)});
    }
    return runs;
}

/// Leaves out what cannot touch the runs, because each of them makes an engine of its own.
World trimmedFor(const Survey& survey, const std::vector<Approach>& runs) {
    World world = survey.world;
    world.players = {survey.player};
    std::erase_if(world.regions, [](const Region& region) { return !region.loadAtStart; });
    for (const Stratum* stratum : survey.streamed) {
        const Grid& grid = stratum->grid;
        std::vector<CellBlock> needed = stratum->features.once;
        for (const Approach& run : runs) {
            CellBlock& block = needed.emplace_back(CellBlock{grid.cellAt(run.from), grid.cellAt(run.to)});
            for (int dimension = 0; dimension < 3; ++dimension) {
                const auto [low, high] = std::minmax({block.min[dimension], block.max[dimension]});
                block.min[dimension] = low + stratum->reach.min[dimension];
                block.max[dimension] = high + stratum->reach.max[dimension];
            }
        }
        const auto isFar = [&](const CellBox& box) {
            return std::ranges::all_of(
                needed, [own = grid.resolve(box)](const CellBlock& block) { return block.within(own).empty(); });
        };
        Grouping& grouping = world.groupings[stratum->place];
        if (!grid.repeats() && stratum->blueprint->lookAhead == Time{0} && needed.size() < 100) {
            std::erase_if(grouping.grid.disabled, isFar);
            for (LodGroup& lod : grouping.lods) {
                std::erase_if(lod.overrides, isFar);
            }
        }
    }
    return world;
}

class SpeedTrials {
public:
    SpeedTrials(const Survey& survey, const World& world, const Sources& sources, const Storage& storage, Work& work)
        : world_(world),
          player_(survey.player.name),
          sources_(sources),
          storage_(storage),
          work_(work),
          // One leaves its whole pattern behind in each update, and the other takes minutes over a cell.
          fastest_(roundedSpeed(std::min(2 * length(survey.reach + survey.coarsestCell) / toSeconds(Scenario().tick),
                                         limits::position / 2))),
          slowest_(roundedSpeed(std::max(survey.coarsestCell.x / 240, 1e-5))) {}

    Crossing slowestOf(const std::vector<Approach>& runs, Flaw flaw, const Crossing* known) const {
        Crossing slowest = known != nullptr ? *known : Crossing{runs.front().from, runs.front().to, fastest_, true};
        for (const Approach& run : runs) {
            if (slowest.speed > 0 && !passes(run, slowest.speed, flaw)) {
                slowest = {run.from, run.to, highestBelow(slowest.speed, run, flaw)};
            }
        }
        return slowest;
    }

    /// As a scenario sees it, in which the run-up counts too. Failures come and go with the phase of the ticks, so the
    /// edge is looked for where it is sharp.
    Crossing confirmed(Crossing crossing, Flaw flaw) const {
        const Approach whole{crossing.from, crossing.to};
        if (crossing.speed > 0 && !passes(whole, crossing.speed, flaw)) {
            crossing = {whole.from, whole.to, highestBelow(crossing.speed, whole, flaw)};
        }
        for (int step = 0; step < 80 && crossing.speed > 0 && !crossing.unbounded; ++step) {
            const double speed = roundedSpeed(crossing.speed * std::pow(0.99, step));
            if (!passes(whole, speed * 1.1, flaw) && passes(whole, speed, flaw) && passes(whole, speed * 0.9, flaw)) {
                return {whole.from, whole.to, speed, false, true};
            }
        }
        return crossing;
    }

    /// With the standing cells loaded, and nothing else.
    Summary arrivalAt(const Vec3& position) const {
        steps::SpawnPlayer arrival{world_.players.front()};
        arrival.position = position;
        Summary summary;
        run({.storage = storage_, .steps = {steps::Remove{player_}, steps::Settle{}, arrival, steps::Settle{}}},
            [&summary](const Playback& playback) {
                summary = playback.playersFigures();
                return true;
            });
        return summary;
    }

private:
    /// False if it was stopped, by `goesOn` or otherwise.
    template <class GoesOn>
    bool run(const Scenario& scenario, GoesOn&& goesOn) const {
        bool going = true;
        const auto outcome = simulate(world_, scenario, sources_,
                                      [&, updates = 0](const Engine&, const Update&, const Playback& playback) mutable {
                                          return going = goesOn(playback) && (updates++ % 1024 != 0 || work_.goesOn());
                                      });
        return going && std::holds_alternative<Report>(outcome);
    }

    bool passes(const Approach& way, double speed, Flaw flaw) const {
        Scenario scenario = scenarioOf(world_, player_, storage_, {way.from, way.to, speed}, flaw);
        scenario.limits = {};
        Time flawed{0};
        return run(scenario, [&](const Playback& playback) {
            const Summary& figures = playback.playersFigures();
            const Time now = figures.voidTime + (flaw == Flaw::coarseTime ? figures.coarseTime : Time{0});
            return std::exchange(flawed, now) == now ||
                   (way.runUp > 0 && length(playback.positionOf(player_) - way.from) < way.runUp);
        });
    }

    /// In strides that grow, as one run's speed is usually near the last one's.
    double highestBelow(double failing, const Approach& way, Flaw flaw) const {
        double passing = 0;
        for (double stride = failing == fastest_ ? 4 : 1.1; passing == 0 && failing > slowest_;
             stride = std::min(stride * stride, 4.0)) {
            const double speed = std::max(roundedSpeed(failing / stride), slowest_);
            (passes(way, speed, flaw) ? passing : failing) = speed;
        }
        while (passing > 0 && failing > passing * precision) {
            const double speed = roundedSpeed(std::sqrt(passing * failing));
            (passes(way, speed, flaw) ? passing : failing) = speed;
        }
        return passing;
    }

    const World& world_;
    const std::string& player_;
    const Sources& sources_;
    const Storage& storage_;
    Work& work_;
    double fastest_;
    double slowest_;
};

} // namespace

Result<SpeedAnalysis> findSafeSpeeds(const Survey& survey, const MemoryAnalysis& memory, const Sources& sources,
                                     const Storage& storage, Work& work) {
    const SpeedParts parts = partsOf(survey, memory.map, sources, storage);
    const std::vector<std::vector<Vec3>>& aims = parts.aims;
    SpeedAnalysis result{storage};
    result.without.fill({parts.map, std::vector<Crossing>(aims.size())});
    std::vector<std::vector<Summary>> arrivals(aims.size());
    work.stageUntil(0.98);
    work.forEach(aims.size(), [&](std::size_t part) {
        std::vector<Approach> runs;
        for (const Vec3& aim : aims[part]) {
            const std::vector<Approach> more = runsThrough(survey, parts.map.boundsOf(part), aim, memory.map.upward());
            runs.insert(runs.begin(), more.begin(), more.end());
        }
        if (runs.empty()) {
            return;
        }
        const World world = trimmedFor(survey, runs);
        const SpeedTrials trials(survey, world, sources, storage, work);
        const Crossing& solid = result.without[0].crossings[part] = trials.slowestOf(runs, Flaw::voidTime, nullptr);
        result.without[1].crossings[part] = trials.slowestOf(runs, Flaw::coarseTime, &solid);
        for (const Vec3& aim : aims[part]) {
            arrivals[part].push_back(trials.arrivalAt(aim));
        }
    });

    const SpeedTrials inTheWholeWorld(survey, survey.world, sources, storage, work);
    for (const Flaw flaw : {Flaw::voidTime, Flaw::coarseTime}) {
        auto& [map, crossings, slowest] = result.without[static_cast<std::size_t>(flaw)];
        for (std::size_t part = 0; part < aims.size(); ++part) {
            map.values[part] += crossings[part].speed;
            slowest = std::isnan(map.values[slowest]) || map.values[part] < map.values[slowest] ? part : slowest;
        }
        crossings[slowest] = inTheWholeWorld.confirmed(crossings[slowest], flaw);
        map.values[slowest] = crossings[slowest].speed;
    }
    for (std::size_t part = 0; part < arrivals.size(); ++part) {
        for (std::size_t aim = 0; aim < arrivals[part].size(); ++aim) {
            const Summary& waits = arrivals[part][aim];
            result.longestGroundWait = std::ranges::max(result.longestGroundWait,
                                                        {aims[part][aim], waits.longestGroundWait}, {}, &Arrival::wait);
            result.longestFullWait =
                std::ranges::max(result.longestFullWait, {aims[part][aim], waits.longestFullWait}, {}, &Arrival::wait);
        }
    }
    return work.goesOn() ? Result(std::move(result)) : cancelled();
}

} // namespace farfield
