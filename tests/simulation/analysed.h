#pragma once

#include "farfield/analysis/analysis.h"
#include "farfield/simulation/simulation.h"
#include "streaming/model/random_world.h"

#include <set>

// What the tests of the analysis share: random players, and the real engine to compare with.
namespace farfield::testing {

inline Analysis analysed(const World& world, std::optional<Storage> storage = {}, double speed = 30) {
    Work work;
    Result<Analysis> analysis = analyse(
        world, {},
        {.player = world.players.front().name, .storage = storage, .walkingSpeed = speed, .findsPeak = false}, work);
    if (!analysis) {
        throw std::runtime_error(analysis.error().message);
    }
    return std::move(*analysis);
}

/// Adds a player, and maybe a keep-alive, to a world from `model::randomWorld`. Without ranges it has no look-ahead
/// either, so that its map is exact.
inline World withRandomPlayer(World world, bool withRanges) {
    Player& player = world.players.emplace_back(Player{"p", model::randomPosition(), {}, {!model::oneIn(5)}});
    for (const Grouping& grouping : world.groupings) {
        Blueprint& blueprint = world.blueprints[player.blueprints.size()];
        while (!withRanges && !blueprint.ranges.empty()) {
            blueprint = model::randomBlueprint(static_cast<int>(player.blueprints.size()));
        }
        blueprint.lookAhead = withRanges ? blueprint.lookAhead : Time{0};
        if (player.blueprints.empty() || !model::oneIn(4)) {
            player.blueprints.push_back({grouping.name, blueprint.name});
        }
    }
    if (model::oneIn(2)) {
        world.keepAlives.push_back(model::randomKeepAlive(static_cast<int>(world.groupings.size())));
    }
    return world;
}

/// The real engine without pools, in which the player is teleported to each position.
class BruteForce {
public:
    explicit BruteForce(World world)
        : engine_(withoutPools(std::move(world))), player_(*engine_.addPlayer(engine_.world().players.front())) {}

    Bytes settledAt(const Vec3& position, const Vec3& velocity = {}) {
        engine_.teleportPlayer(player_, position);
        engine_.movePlayer(player_, position, velocity);
        do {
            storage_.update(engine_, now_ += Time{1});
        } while (!engine_.statistics().settled());
        return engine_.statistics().bytes;
    }

private:
    static Engine withoutPools(World world) {
        world.budget = {.loads = 1000};
        for (Grouping& grouping : world.groupings) {
            for (LodGroup& lod : grouping.lods) {
                lod.pool = {};
            }
        }
        for (KeepAlive& keepAlive : world.keepAlives) {
            keepAlive.margin = 0; // or it would hold what the last place left
        }
        return std::move(*Engine::create(world));
    }

    Engine engine_;
    PlayerId player_;
    ModelledStorage storage_{{}};
    Time now_{0};
};

/// The lowest corner of every overlap of the grids' cells, found without the analysis.
inline std::vector<Vec3> cornersOf(const std::vector<Grid>& grids, const Bounds& domain) {
    std::array<std::set<double>, 3> edges{{{domain.min.x}, {domain.min.y}, {domain.min.z}}};
    for (const Grid& grid : grids) {
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            const Axis& axis = grid.axis(dimension);
            const int along = grid.component(dimension);
            RC_ASSERT(domain.min[along] <= axis.lowerEdge(1) && domain.max[along] >= axis.lowerEdge(axis.count() + 1));
            for (std::int64_t index = axis.indexAt(domain.min[along]) + 1; axis.lowerEdge(index) < domain.max[along];
                 ++index) {
                edges[along].insert(axis.lowerEdge(index));
            }
        }
    }
    std::vector<Vec3> corners;
    for (const double x : edges[0]) {
        for (const double y : edges[1]) {
            for (const double z : edges[2]) {
                corners.push_back({x, y, z});
            }
        }
    }
    return corners;
}

/// Asserts that the map and the worst place are what the engine settles at, wherever the grids' cells overlap.
inline void checkMapAgainstEngine(const World& world) {
    const MemoryAnalysis memory = analysed(world).memory;
    std::vector<Grid> grids;
    for (const BlueprintChoice& choice : world.players[0].blueprints) {
        grids.emplace_back(world, world.groupings[std::stoi(choice.grouping)].grid);
    }
    const std::vector<Vec3> corners = cornersOf(grids, memory.map.bounds());
    RC_PRE(corners.size() < std::size_t{4000});

    BruteForce engine(world);
    Bytes worst = 0;
    for (const Vec3& point : corners) {
        const bool inside = std::ranges::any_of(
            grids, [&point](const Grid& grid) { return !grid.clip({grid.cellAt(point), grid.cellAt(point)}).empty(); });
        const double mapped = memory.map.values[memory.map.boxAt(point)];
        RC_ASSERT(inside != std::isnan(mapped));
        if (inside) {
            RC_ASSERT(mapped == static_cast<double>(engine.settledAt(point)));
            worst = std::max(worst, static_cast<Bytes>(mapped));
        }
    }
    RC_ASSERT(memory.worst.front().bytes == worst);
    RC_ASSERT(engine.settledAt(memory.worst.front().position) == worst);
}

/// Asserts that a sampled map has real figures, and that its worst place is the highest of them.
inline void checkSampledMap(const World& world) {
    const MemoryAnalysis memory = analysed(world).memory;
    BruteForce engine(world);
    RC_ASSERT(memory.sampled);
    for (const HeavyPlace& place : memory.worst) {
        RC_ASSERT(engine.settledAt(place.position) == place.bytes);
        RC_ASSERT(memory.map.values[memory.map.boxAt(place.position)] == static_cast<double>(place.bytes));
    }
    for (std::size_t box = 0; box < memory.map.values.size(); box += 1 + memory.map.values.size() / 53) {
        const Vec3 offItsBoundaries = memory.map.boundsOf(box).centre() + Vec3{0.037, 0, 0.041};
        RC_ASSERT(engine.settledAt(offItsBoundaries) <= memory.worst.front().bytes);
    }
}

/// It also asserts that the bound for the storage of the walk holds.
inline Bytes peakOfRandomWalk(const World& world, double speed) {
    steps::Travel walk{"p", speed};
    for (int legs = 0; legs < 12; ++legs) {
        walk.through.push_back(model::randomPosition() + model::randomOffset(60));
    }
    const Storage storage{.latency = std::chrono::milliseconds(model::pick(0, 3) * model::pick(0, 100))};
    const Report report =
        std::get<Report>(simulate(world, {std::chrono::milliseconds(50), storage, {}, {walk, steps::Settle{}}}));
    Work work({}, 1);
    RC_ASSERT(report.summary.peakBytes <=
              *memoryUpperBound(world, world.players.front(), speed, work, storage, std::chrono::milliseconds(50)));
    return report.summary.peakBytes;
}

} // namespace farfield::testing
