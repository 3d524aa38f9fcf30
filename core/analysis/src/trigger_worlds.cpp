#include "trigger_worlds.h"

#include "farfield/world/name_index.h"

#include <set>

namespace farfield {
namespace {

std::vector<double> weightsOfRegions(const AnalysisInput& input) {
    const NameIndex groupings(input.world.groupings);
    std::vector<double> weights;
    for (const Region& region : input.world.regions) {
        Weight weight;
        for (const RegionCells& box : region.cells) {
            const GroupingInput& grouping = input.groupings[groupings.find(box.grouping).value_or(0)];
            grouping.weights.addTo(
                weight, {{wholeBlocks(grouping.grid, grouping.grid.resolve(box), grouping.span(box.lod)), box.lod}});
        }
        weights.push_back(region.loadAtStart ? 0 : weight.bytes);
    }
    return weights;
}

/// The most that the map shows in a box.
double highestIn(const HeatMap& map, const Bounds& box) {
    double highest = 0;
    for (std::size_t y = map.intervalAt(1, box.min.y); y <= map.intervalAt(1, box.max.y); ++y) {
        for (std::size_t z = map.intervalAt(2, box.min.z); z <= map.intervalAt(2, box.max.z); ++z) {
            for (std::size_t x = map.intervalAt(0, box.min.x); x <= map.intervalAt(0, box.max.x); ++x) {
                highest = std::fmax(highest, map.values[map.index(x, y, z)]);
            }
        }
    }
    return highest;
}

/// The triggers that act on the player. Those with blueprints come first, since they can add any amount.
std::vector<const Trigger*> heaviestFirst(const AnalysisInput& input, const HeatMap& map) {
    const NameIndex regions(input.world.regions);
    const std::vector<double> weights = weightsOfRegions(input);
    std::vector<std::tuple<bool, double, const Trigger*>> ranked;
    for (const Trigger& trigger : input.world.triggers) {
        double bytes = highestIn(map, withMargin(trigger));
        for (const std::vector<std::string>* names : {&trigger.load, &trigger.preload}) {
            for (const std::string& name : *names) {
                bytes += weights[regions.find(name).value_or(0)];
            }
        }
        if (actsOn(trigger, input.player)) {
            ranked.emplace_back(!trigger.blueprints.empty(), bytes, &trigger);
        }
    }
    std::ranges::sort(ranked, std::greater());
    std::vector<const Trigger*> triggers;
    triggers.reserve(ranked.size());
    for (const auto& [changesBlueprints, bytes, trigger] : ranked) {
        triggers.push_back(trigger);
    }
    return triggers;
}

bool narrowTo(Bounds& box, const Bounds& other) {
    Bounds both;
    for (int axis = 0; axis < 3; ++axis) {
        both.min[axis] = std::max(box.min[axis], other.min[axis]);
        both.max[axis] = std::min(box.max[axis], other.max[axis]);
        if (both.min[axis] > both.max[axis]) {
            return false;
        }
    }
    box = both;
    return true;
}

void applyTo(World& world, const Trigger& trigger) {
    for (const std::vector<std::string>* names : {&trigger.load, &trigger.preload}) {
        for (const std::string& name : *names) {
            world.regions[indexOf(world.regions, name).value_or(0)].loadAtStart = true;
        }
    }
    std::vector<BlueprintChoice>& own = world.players.front().blueprints;
    for (const BlueprintChoice& choice : trigger.blueprints) {
        std::erase_if(own, [&choice](const BlueprintChoice& old) { return old.grouping == choice.grouping; });
        if (!choice.blueprint.empty()) {
            own.push_back(choice);
        }
    }
}

} // namespace

Bounds withMargin(const Trigger& trigger) {
    const Vec3 margin{trigger.margin, trigger.margin, trigger.margin};
    return {trigger.box.min - margin, trigger.box.max + margin};
}

std::vector<TriggeredWorld> heaviestTriggeredWorlds(const AnalysisInput& input, const HeatMap& map) {
    constexpr int mostOfEachKind = 16; // with blueprints, and without
    const std::vector<const Trigger*> triggers = heaviestFirst(input, map);
    World alone = input.world;
    alone.triggers.clear();
    alone.players = {input.player};

    std::vector<TriggeredWorld> worlds;
    std::set<std::set<const Trigger*>> seen;
    const auto add = [&](const std::set<const Trigger*>& inside, const Bounds& box) {
        if (seen.insert(inside).second) {
            const bool changes =
                std::ranges::any_of(inside, [](const Trigger* each) { return !each->blueprints.empty(); });
            World& world = worlds.emplace_back(TriggeredWorld{alone, box, changes}).world;
            world.players.front().position = box.centre();
            for (const Trigger* trigger : inside) { // in the file's order
                applyTo(world, *trigger);
            }
        }
    };
    std::array<int, 2> taken{};
    for (const Trigger* first : triggers) {
        if (++taken[first->blueprints.empty() ? 0 : 1] > mostOfEachKind) {
            continue;
        }
        add({first}, withMargin(*first));
        // The player enters this one last, from within the margins of the others.
        Bounds overlap = first->box;
        std::set<const Trigger*> inside;
        for (const Trigger* other : triggers) {
            if (narrowTo(overlap, withMargin(*other))) {
                inside.insert(other);
            }
        }
        add(inside, overlap);
    }
    return worlds;
}

} // namespace farfield
