#include "risky_places.h"

#include "speed_parts.h"
#include "trigger_worlds.h"

#include <map>
#include <set>

namespace farfield {
namespace {

using Ranked = std::vector<std::pair<double, CellBlock>>;

Vec3 nearestIn(const Bounds& box, Vec3 point) {
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = std::clamp(point[axis], box.min[axis], box.max[axis]);
    }
    return point;
}

/// A point in each trigger that the position is only in the margin of.
std::vector<Vec3> approachTo(const AnalysisInput& input, const Vec3& position) {
    constexpr std::size_t mostTriggers = 8;
    std::vector<Vec3> points;
    for (const Trigger& trigger : input.world.triggers) {
        const Vec3 inside = nearestIn(trigger.box, position);
        if (inside != position && nearestIn(withMargin(trigger), position) == position &&
            actsOn(trigger, input.player) && points.size() < mostTriggers) {
            points.push_back(inside + (trigger.box.centre() - inside) * 0.1);
        }
    }
    std::ranges::stable_sort(points, std::greater(),
                             [&position](const Vec3& point) { return length(point - position); });
    return points;
}

/// Each is moved to the nearest point of the space.
void addHighest(const Bounds& space, const Grid& grid, Ranked boxes, std::size_t count,
                std::vector<RiskyPlace>& places) {
    constexpr std::size_t mostFromAfar = 4;
    std::ranges::stable_sort(boxes, std::greater<>(), &Ranked::value_type::first);
    for (std::size_t at = 0; at < std::min(boxes.size(), count) && boxes[at].first > 0; ++at) {
        Vec3 position = space.centre();
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            position[grid.component(dimension)] = grid.bounds(boxes[at].second).centre()[grid.component(dimension)];
        }
        places.push_back({nearestIn(space, position), {}, at < mostFromAfar});
    }
}

/// The sets in reach of a space that are heaviest, slowest to load, and costliest to attach.
void addHeaviestSets(const AnalysisInput& input, const GroupingInput& grouping, const Bounds& space,
                     const StorageFigures& storage, std::vector<RiskyPlace>& places) {
    const Grid& grid = grouping.grid;
    const CellBlock near =
        grid.repeats() ? grid.all() : grid.touchedBy({space.min - input.reach, space.max + input.reach});
    for (const int lod : near.empty() ? std::vector<int>() : grouping.lods) {
        Ranked byBytes;
        Ranked byLoad;
        Ranked byFrame;
        const auto add = [&](const CellBlock& box, bool isOverride) {
            if (const CellBlock cells = box.within(near).within(grid.all()); !cells.empty()) {
                const SetSpec spec = grouping.weights.spec(lod, cells.min);
                const double seconds = toSeconds(storage.seek) * spec.chunks +
                                       static_cast<double>(spec.diskBytes.value_or(spec.bytes)) /
                                           static_cast<double>(storage.throughput.value_or(UINT64_MAX));
                byBytes.emplace_back(isOverride ? spec.bytes + 1 : 0, cells);
                byLoad.emplace_back(isOverride ? seconds : 0, cells);
                byFrame.emplace_back(input.world.budget.frameTime ? toSeconds(spec.attachTime + spec.detachTime) : 0,
                                     cells);
            }
        };
        for (const CellBox& box : grouping.definition.lods[lod - 1].overrides) {
            add(grid.resolve(box), true);
        }
        const bool timesObjects = grid.objects() != nullptr && input.world.budget.frameTime;
        for (const GridCell& cell : timesObjects ? grid.objects()->blocks(lod) : std::vector<GridCell>()) {
            add(grid.blockAt(firstPlaceOf(cell), grouping.span(lod)), false);
        }
        addHighest(space, grid, std::move(byBytes), 12, places);
        addHighest(space, grid, std::move(byLoad), 4, places);
        addHighest(space, grid, std::move(byFrame), 4, places);
    }
}

/// Every trigger's centre. For the heaviest, also the way in and out through each side, and the sets that only their
/// blueprints ask for.
void addTriggers(const AnalysisInput& input, const HeatMap& memory, const StorageFigures& storage,
                 std::vector<RiskyPlace>& places) {
    for (const Trigger& trigger : input.world.triggers) {
        if (actsOn(trigger, input.player)) {
            places.push_back({trigger.box.centre()});
        }
    }
    for (const auto& [world, box, changesBlueprints] :
         input.visited.empty() ? std::vector<TriggeredWorld>() : heaviestTriggeredWorlds(input, memory)) {
        const Vec3 centre = box.centre();
        places.push_back({.position = centre, .approach = approachTo(input, centre)});
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            Vec3 outside = centre;
            outside[axis] =
                side % 2 == 0 ? box.min[axis] - input.finestCell[axis] : box.max[axis] + input.finestCell[axis];
            // Of a large box, only its rim.
            const Vec3 inside =
                outside + (centre - outside) * std::min(3 * length(input.coarsestCell) / length(centre - outside), 1.0);
            if (input.finestCell[axis] > 0 && input.isInsideAGrid(outside)) {
                places.push_back({.position = outside, .approach = {outside, inside}});
            }
        }
        if (changesBlueprints) {
            const AnalysisInput inside(world, world.players.front());
            for (const GroupingInput* grouping : inside.streamed) {
                addHeaviestSets(inside, *grouping, box, storage, places);
            }
        }
    }
}

/// Of the parts that weigh the same and have no slow cell, only the most central two.
void addParts(const SpeedParts& parts, const HeatMap& memory, std::vector<RiskyPlace>& places) {
    constexpr std::size_t mostAlike = 2;
    const auto addAll = [&places](const std::vector<Vec3>& targets) {
        for (const Vec3& target : targets) {
            places.push_back({target});
        }
    };
    std::map<double, std::vector<Vec3>> alike;
    for (std::size_t part = 0; part < parts.targets.size(); ++part) {
        if (const std::vector<Vec3>& targets = parts.targets[part]; parts.isPlain[part] && !targets.empty()) {
            alike[-1].push_back(targets.back());
        } else if (targets.size() == 1) {
            alike[std::fmax(memory.values[memory.boxAt(targets.front())], 0)].push_back(targets.front());
        } else {
            addAll(targets);
        }
    }
    const Vec3 middle = memory.bounds().centre();
    for (auto& [bytes, targets] : alike) {
        std::ranges::stable_sort(targets, {}, [&middle](const Vec3& place) { return length(place - middle); });
        targets.resize(std::min(targets.size(), mostAlike));
        addAll(targets);
    }
}

} // namespace

std::vector<RiskyPlace> heaviestPlaces(const AnalysisInput& input, const MemoryAnalysis& memory) {
    std::vector<RiskyPlace> places;
    places.reserve(memory.worst.size());
    for (const HeavyPlace& place : memory.worst) {
        places.push_back({place.position, place.velocity, false, approachTo(input, place.position)});
    }
    return places;
}

std::vector<RiskyPlace> riskyPlaces(const AnalysisInput& input, const MemoryAnalysis& memory, const Sources& sources,
                                    const Storage& storage) {
    std::vector<RiskyPlace> places = heaviestPlaces(input, memory);
    places.push_back({input.player.position});
    addTriggers(input, memory.map, storage.figures(), places);
    for (const GroupingInput* grouping : input.streamed) {
        addHeaviestSets(input, *grouping, input.domain, storage.figures(), places);
    }
    if (!input.visited.empty()) {
        addParts(partsOf(input, memory.map, sources, storage), memory.map, places);
    }
    std::set<std::tuple<double, double, double, bool>> seen;
    std::erase_if(places, [&seen](const RiskyPlace& place) {
        return place.approach.empty() &&
               !seen.emplace(place.position.x, place.position.y, place.position.z, place.isSeenFromAfar).second;
    });
    return places;
}

} // namespace farfield
