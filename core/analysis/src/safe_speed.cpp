// Safe speeds, found by running the engine: straight runs through the heaviest place of each part of the world.
#include "analysis_notes.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/limits.h"
#include "speed_parts.h"

namespace farfield {
namespace {

/// The search for a speed stops when the failing speed is within this factor of the passing one.
constexpr double precision = 1.03;

/// A straight path that ends in a part. Defects count only after `runUp` metres, when the cells loaded at the start are
/// used up.
struct TestPath {
    Vec3 from;
    Vec3 to;
    double runUp = 0;
};

/// In the coarsest cells. A disk that is a tenth too slow takes ten times the pattern's reach to use up what was loaded
/// ahead. Sets with a span are loaded last and may reach to the horizon, so they lengthen it only up to a limit.
double runUpCells(const AnalysisInput& input, int upward) {
    constexpr double maxForBlocks = 16;
    double reach = 2;
    for (const int axis : {0, upward}) {
        const double cell = input.coarsestCell[axis];
        reach = std::max({reach, input.reachOfCells[axis] / cell, std::min(input.reach[axis] / cell, maxForBlocks)});
    }
    return 12 * reach;
}

/// Paths through a target in eight directions: along the columns, the rows and both diagonals.
std::vector<TestPath> pathsThrough(const AnalysisInput& input, const Bounds& part, const Vec3& target, int upward) {
    constexpr double maxCellsEachSide = 3;
    const double runUp = runUpCells(input, upward);
    Bounds open = input.domain;
    for (const int axis : {0, upward}) {
        open.min[axis] = input.repeatsAlong(axis) ? -limits::position : open.min[axis];
        open.max[axis] = input.repeatsAlong(axis) ? limits::position : open.max[axis];
    }
    // How many steps from the target, up to `most`, stay well inside the bounds.
    const auto stepsWithin = [&](const Bounds& bounds, const Vec3& step, double most) {
        for (const int axis : {0, upward}) {
            const double room = (step[axis] > 0 ? bounds.max[axis] - target[axis] : target[axis] - bounds.min[axis]) -
                                input.finestCell[axis] / 4;
            most = step[axis] != 0 ? std::clamp(room / std::abs(step[axis]), 0.0, most) : most;
        }
        return most;
    };
    std::vector<TestPath> paths;
    for (const auto& [east, north] : {std::pair{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        Vec3 step{east * input.coarsestCell.x, 0, 0};
        step[upward] = north * input.coarsestCell[upward];
        // Holes come and go from cell to cell, so even in a small part they are looked for over several.
        const double entry = std::max(stepsWithin(part, step * -1, maxCellsEachSide), 1.5) + 0.25;
        const double start = stepsWithin(open, step * -1, entry + runUp);
        paths.push_back({target - step * start, target + step * stepsWithin(part, step, maxCellsEachSide),
                         (start - entry) * length(step)});
    }
    return paths;
}

/// A copy of the world without what the paths cannot touch. Each trial creates an engine, so this saves time.
World trimmedFor(const AnalysisInput& input, const std::vector<TestPath>& paths) {
    World world = input.world;
    world.players = {input.player};
    std::erase_if(world.triggers, [&input](const Trigger& trigger) { return !actsOn(trigger, input.player); });
    for (Trigger& trigger : world.triggers) {
        trigger.players.clear();
    }
    if (!world.triggers.empty()) {
        return world; // their regions and blueprints may reach anywhere
    }
    std::erase_if(world.regions, [](const Region& region) { return !region.loadAtStart; });
    for (const GroupingInput* grouping : input.streamed) {
        const Grid& grid = grouping->grid;
        std::vector<CellBlock> needed = grouping->painted.once;
        for (const TestPath& path : paths) {
            CellBlock& block = needed.emplace_back(CellBlock{grid.cellAt(path.from), grid.cellAt(path.to)});
            for (int dimension = 0; dimension < 3; ++dimension) {
                const auto [low, high] = std::minmax({block.min[dimension], block.max[dimension]});
                block.min[dimension] = low + grouping->reach.min[dimension];
                block.max[dimension] = high + grouping->reach.max[dimension];
            }
        }
        for (CellBlock& block : needed) {
            block = wholeBlocks(grid, block, grouping->definition.largestSpan());
        }
        const auto isFar = [&](const CellBox& box) {
            return std::ranges::all_of(
                needed, [own = grid.resolve(box)](const CellBlock& block) { return block.within(own).empty(); });
        };
        Grouping& trimmed = world.groupings[grouping->index];
        if (!grid.repeats() && grouping->blueprint->lookAhead == Time{0} && needed.size() < 100) {
            std::erase_if(trimmed.grid.disabled, isFar);
            for (LodGroup& lod : trimmed.lods) {
                std::erase_if(lod.overrides, isFar);
            }
        }
    }
    return world;
}

class SpeedTrials {
public:
    SpeedTrials(const AnalysisInput& input, const World& world, const Sources& sources, const Storage& storage,
                Time tick, Work& work)
        : world_(world),
          player_(input.player.name),
          sources_(sources),
          storage_(storage),
          tick_(tick),
          work_(work),
          // The fastest leaves its whole pattern behind in each update, and the slowest takes minutes per cell.
          fastest_(roundedSpeed(
              std::min(2 * length(input.reach + input.coarsestCell) / toSeconds(tick), limits::position / 2))),
          slowest_(roundedSpeed(std::max(input.coarsestCell.x / 240, 1e-5))) {}

    Crossing slowestOf(const std::vector<TestPath>& paths, GroundDefect defect, const Crossing* known) const {
        Crossing slowest = known != nullptr ? *known : Crossing{paths.front().from, paths.front().to, fastest_, true};
        for (const TestPath& path : paths) {
            if (slowest.speed > 0 && !passes(path, slowest.speed, defect)) {
                slowest = {path.from, path.to, highestBelow(slowest.speed, path, defect)};
            }
        }
        return slowest;
    }

    /// Checks a crossing as a scenario would, with the run-up included. Failures depend on the phase of the ticks, so
    /// this looks for a speed that passes, and that clearly fails 10 % faster.
    Crossing confirmed(Crossing crossing, GroundDefect defect) const {
        const TestPath whole{crossing.from, crossing.to};
        if (crossing.speed > 0 && !passes(whole, crossing.speed, defect)) {
            crossing = {whole.from, whole.to, highestBelow(crossing.speed, whole, defect)};
        }
        for (int step = 0; step < 80 && crossing.speed > 0 && !crossing.unbounded; ++step) {
            const double speed = roundedSpeed(crossing.speed * std::pow(0.99, step));
            if (!passes(whole, speed * 1.1, defect) && passes(whole, speed, defect) &&
                passes(whole, speed * 0.9, defect)) {
                return {whole.from, whole.to, speed, false, true};
            }
        }
        return crossing;
    }

    /// The waits of a player that arrives when only the permanent cells are loaded.
    Summary arrivalAt(const Vec3& position) const {
        steps::SpawnPlayer arrival{world_.players.front()};
        arrival.position = position;
        Summary summary;
        run({.tick = tick_,
             .storage = storage_,
             .steps = {steps::Remove{player_}, steps::Settle{}, arrival, steps::Settle{}}},
            [&summary](const Playback& playback) {
                summary = playback.playerSummary();
                return true;
            });
        return summary;
    }

private:
    /// Returns false if the run was stopped early, by the callback or by an error.
    template <class KeepGoing>
    bool run(const Scenario& scenario, KeepGoing&& keepGoing) const {
        bool going = true;
        const auto outcome =
            simulate(world_, scenario, sources_,
                     [&, updates = 0](const Engine&, const Update&, const Playback& playback) mutable {
                         return going = keepGoing(playback) && (updates++ % 1024 != 0 || work_.keepGoing());
                     });
        return going && std::holds_alternative<Report>(outcome);
    }

    bool passes(const TestPath& path, double speed, GroundDefect defect) const {
        Scenario scenario = scenarioOf(world_, player_, storage_, {path.from, path.to, speed}, defect, tick_);
        scenario.limits = {};
        Time defectTime{0};
        return run(scenario, [&](const Playback& playback) {
            const Summary& figures = playback.playerSummary();
            const Time now = figures.voidTime + (defect == GroundDefect::coarseTime ? figures.coarseTime : Time{0});
            return std::exchange(defectTime, now) == now ||
                   (path.runUp > 0 && length(playback.positionOf(player_) - path.from) < path.runUp);
        });
    }

    /// The highest passing speed below a failing one. It starts with small steps, as the answer is usually near.
    double highestBelow(double failing, const TestPath& path, GroundDefect defect) const {
        double passing = 0;
        for (double stride = failing == fastest_ ? 4 : 1.1; passing == 0 && failing > slowest_;
             stride = std::min(stride * stride, 4.0)) {
            const double speed = std::max(roundedSpeed(failing / stride), slowest_);
            (passes(path, speed, defect) ? passing : failing) = speed;
        }
        while (passing > 0 && failing > passing * precision) {
            const double speed = roundedSpeed(std::sqrt(passing * failing));
            (passes(path, speed, defect) ? passing : failing) = speed;
        }
        return passing;
    }

    const World& world_;
    const std::string& player_;
    const Sources& sources_;
    const Storage& storage_;
    Time tick_;
    Work& work_;
    double fastest_;
    double slowest_;
};

} // namespace

Result<SpeedAnalysis> findSafeSpeeds(const AnalysisInput& input, const MemoryAnalysis& memory, const Sources& sources,
                                     const Storage& storage, Time tick, Work& work) {
    const SpeedParts parts = partsOf(input, memory.map, sources, storage);
    const std::vector<std::vector<Vec3>>& targets = parts.targets;
    SpeedAnalysis result{.storage = storage, .tick = tick};
    result.without.fill({parts.map, std::vector<Crossing>(targets.size())});
    std::vector<std::vector<Summary>> arrivals(targets.size());
    work.beginStage(0.98);
    work.forEach(targets.size(), [&](std::size_t part) {
        std::vector<TestPath> paths;
        for (const Vec3& target : targets[part]) {
            const std::vector<TestPath> more =
                pathsThrough(input, parts.map.boundsOf(part), target, memory.map.verticalAxis());
            paths.insert(paths.begin(), more.begin(), more.end());
        }
        if (paths.empty()) {
            return;
        }
        const World world = trimmedFor(input, paths);
        const SpeedTrials trials(input, world, sources, storage, tick, work);
        const Crossing& solid = result.without[0].crossings[part] =
            trials.slowestOf(paths, GroundDefect::voidTime, nullptr);
        result.without[1].crossings[part] = trials.slowestOf(paths, GroundDefect::coarseTime, &solid);
        for (const Vec3& target : targets[part]) {
            arrivals[part].push_back(trials.arrivalAt(target));
        }
    });

    const SpeedTrials inTheWholeWorld(input, input.world, sources, storage, tick, work);
    for (const GroundDefect defect : {GroundDefect::voidTime, GroundDefect::coarseTime}) {
        auto& [map, crossings, slowest] = result.without[static_cast<std::size_t>(defect)];
        for (std::size_t part = 0; part < targets.size(); ++part) {
            map.values[part] += crossings[part].speed;
            slowest = std::isnan(map.values[slowest]) || map.values[part] < map.values[slowest] ? part : slowest;
        }
        crossings[slowest] = inTheWholeWorld.confirmed(crossings[slowest], defect);
        map.values[slowest] = crossings[slowest].speed;
    }
    for (std::size_t part = 0; part < arrivals.size(); ++part) {
        for (std::size_t target = 0; target < arrivals[part].size(); ++target) {
            const Summary& waits = arrivals[part][target];
            result.longestGroundWait = std::ranges::max(
                result.longestGroundWait, {targets[part][target], waits.longestGroundWait}, {}, &Arrival::wait);
            result.longestFullWait = std::ranges::max(
                result.longestFullWait, {targets[part][target], waits.longestFullWait}, {}, &Arrival::wait);
        }
    }
    return work.keepGoing() ? Result(std::move(result)) : cancelled();
}

} // namespace farfield
