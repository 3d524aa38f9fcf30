#include "tours.h"

#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/spans.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

/// Twice as far as the player sees, so that all of its LODs change, but no more than a minute's way.
double radiusOf(const World& world, const Player& player, double speed) {
    double radius = 0;
    for (const BlueprintChoice& choice : player.blueprints) {
        const Grid grid(world, world.groupings[indexOf(world.groupings, choice.grouping).value_or(0)].grid);
        const Blueprint& blueprint = world.blueprints[indexOf(world.blueprints, choice.blueprint).value_or(0)];
        radius = std::max(radius, 2 * (viewDistanceOf(blueprint, grid) + usualCellWidth(grid)));
    }
    return radius > 0 ? std::min(radius, 60 * speed) : 10 * speed; // only triggers give it blueprints
}

} // namespace

Result<std::vector<NamedScenario>> toursOf(const TargetPlatform& platform, Work& work) {
    std::vector<NamedScenario> tours;
    for (const Player& player : platform.world.players) {
        if (!streamsAnything(platform.world, player)) {
            continue;
        }
        const Result<Analysis> analysis =
            analyse(platform.world, {}, {.player = player.name, .findsPeak = false}, work);
        if (!analysis) {
            return analysis.error();
        }
        const MemoryAnalysis& memory = analysis->memory;
        const Bounds space = memory.map.bounds();
        const double radius = radiusOf(platform.world, player, memory.walkingSpeed);
        const auto at = [&](double east, double north) {
            Vec3 point = memory.worst.front().position;
            for (const auto& [axis, share] : {std::pair{0, east}, {memory.map.verticalAxis(), north}}) {
                const double inset = space.size()[axis] / 100;
                point[axis] =
                    std::clamp(point[axis] + share * radius, space.min[axis] + inset, space.max[axis] - inset);
            }
            return point;
        };
        const Crossing eight{.from = at(-1, -0.6),
                             .to = at(-1, -0.6),
                             .speed = memory.walkingSpeed,
                             .turns = {at(1, 0.6), at(1, -0.6), at(-1, 0.6)}};
        tours.push_back(
            {"a tour of " + text::quote(player.name),
             scenarioOf(platform.world, player.name, platform.storage, eight, GroundDefect::voidTime, platform.tick)});
    }
    return tours.empty() ? Result<std::vector<NamedScenario>>(
                               Error{"there is nothing to tune: no player has a blueprint, and no scenario was given"})
                         : Result(std::move(tours));
}

} // namespace farfield
