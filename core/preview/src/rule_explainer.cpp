#include "rule_explainer.h"

#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"
#include "user_names.h"

#include <fmt/format.h>

namespace farfield {
namespace {

/// Longer lists would bury the answer.
constexpr std::size_t mostListed = 3;

/// The first trigger with a player inside whose `list` names the region, or null.
const Trigger* triggerOf(const PreviewSnapshot& snapshot, std::vector<std::string> Trigger::* list,
                         const std::string& region) {
    for (const int index : snapshot.occupiedTriggers) {
        if (const Trigger& trigger = snapshot.scene->world->triggers[index];
            std::ranges::count(trigger.*list, region) > 0) {
            return &trigger;
        }
    }
    return nullptr;
}

/// Whether a region lists a cell of the block: at that LOD, or with 0 at any.
bool listsBlock(const Region& region, const SceneData& scene, const BlockAddress& block, int lod) {
    const Grid& grid = scene.grids[block.address.grouping];
    return std::ranges::any_of(region.cells, [&](const RegionCells& box) {
        return box.grouping == scene.world->groupings[block.address.grouping].name && (lod == 0 || box.lod == lod) &&
               !grid.resolve(box).within(block.cells(grid)).empty();
    });
}

/// What the last trigger that names the grouping does to a player.
std::string blueprintByTrigger(const World& world, const Actor& actor, const std::string& grouping) {
    std::string sentence;
    for (const int index : actor.triggers) {
        for (const auto& [target, blueprint] : world.triggers[index].blueprints) {
            if (target == grouping) {
                sentence = text::join(" The trigger ", world.triggers[index].name,
                                      blueprint.empty() ? " takes " + actor.name + " out of this grouping."
                                                        : " gives " + actor.name + " the blueprint " + blueprint + ".");
            }
        }
    }
    return sentence;
}

/// The cells of another grid that share room with a block, and not only an edge.
CellBlock cellsAround(const BlockAddress& block, const Grid& own, const Grid& other) {
    const Bounds bounds = own.bounds(block.cells(own));
    constexpr double far = limits::position;
    Bounds inside{{-far, -far, -far}, {far, far, far}};
    for (int dimension = 0; dimension < own.dimensions(); ++dimension) {
        const int axis = own.component(dimension);
        inside.min[axis] = bounds.min[axis] + limits::smallestCell / 4;
        inside.max[axis] = bounds.max[axis] - limits::smallestCell / 4;
    }
    return other.touchedBy(inside);
}

} // namespace

std::string whyOff(const PreviewSnapshot& snapshot, int grouping) {
    const World& world = *snapshot.scene->world;
    for (const SwitchCondition& condition : world.groupings[grouping].when) {
        const std::optional<int> index = indexOf(world.switches, condition.name);
        if (index && std::ranges::count(condition.values, snapshot.switchValues[*index]) == 0) {
            const std::vector<std::string_view> values(condition.values.begin(), condition.values.end());
            return text::join("its grouping is off: the switch ", condition.name, " is ", snapshot.switchValues[*index],
                              ", and it needs ", text::alternatives(values));
        }
    }
    return {};
}

std::string whyDegraded(const ExplainedSnapshot& state, const DegradedView& cell) {
    const bool refused = cell.grantedLod == 0;
    const UserNames users(state, cell.block());
    const bool named = state.isPast || !users.at(cell.askedLod, 1).empty();
    std::string result = text::join(
        refused ? "Refused: " : "Degraded: ", named ? users.whoAsks(cell.askedLod) : "a user asks", " for LOD ",
        cell.askedLod, ", but the hard budget of ", text::bytes(state.snapshot.budget.memory.value_or(0)),
        refused ? " has no room for it." : text::join(" has room only for LOD ", cell.grantedLod, "."));
    if (state.isPast) {
        return result;
    }
    std::vector<std::string> parts;
    for (const BudgetShare& share : state.run.engine().gaveWayTo(cell.address.grouping, cell.address.cell)) {
        if (parts.size() == mostListed) {
            parts.emplace_back("others");
            break;
        }
        const Grouping& other = state.snapshot.scene->world->groupings[share.grouping];
        parts.push_back(text::join(share.cells, other.largestSpan() > 1 ? " block" : " cell",
                                   share.cells == 1 ? "" : "s", " of ", other.name, " (", text::bytes(share.bytes),
                                   ")"));
    }
    return result + (parts.empty() ? " Nothing is needed more: it does not fit even by itself."
                                   : " It gave way to what is needed more: " + listOfNames(parts) + ".");
}

std::string othersDegraded(const PreviewSnapshot& snapshot, const BlockAddress& block) {
    const SceneData& scene = *snapshot.scene;
    std::vector<std::string> names;
    for (int other = 0; other < std::ssize(scene.grids) && names.size() < mostListed; ++other) {
        const Grid& grid = scene.grids[other];
        const auto isHere =
            [&, cells = cellsAround(block, scene.grids[block.address.grouping], grid)](const DegradedView& each) {
                return each.address.grouping == other && !each.block().cells(grid).within(cells).empty();
            };
        if (other != block.address.grouping && std::ranges::any_of(snapshot.states->degraded, isHere)) {
            names.push_back(scene.world->groupings[other].name);
        }
    }
    return names.empty() ? "" : " The hard budget has degraded " + listOfNames(names) + " here.";
}

std::string triggersAt(const ExplainedSnapshot& state, const BlockAddress& block) {
    const PreviewSnapshot& snapshot = state.snapshot;
    const World& world = *snapshot.scene->world;
    std::vector<std::string> sentences;
    for (const int index : snapshot.loadedRegions) {
        const Region& region = world.regions[index];
        if (const Trigger* trigger = triggerOf(snapshot, &Trigger::load, region.name);
            trigger != nullptr && listsBlock(region, *snapshot.scene, block, 0)) {
            sentences.push_back(text::join(" The trigger ", trigger->name, " loads region ", region.name,
                                           " while a player is inside."));
        }
    }
    for (const Actor& actor : snapshot.actors) {
        sentences.push_back(blueprintByTrigger(world, actor, world.groupings[block.address.grouping].name));
    }
    std::erase(sentences, std::string());
    sentences.resize(std::min(sentences.size(), mostListed));
    return fmt::to_string(fmt::join(sentences, ""));
}

std::string whoPreloads(const PreviewSnapshot& snapshot, const UnusedSet& set) {
    for (const int index : snapshot.preloadedRegions) {
        if (const Region& region = snapshot.scene->world->regions[index];
            listsBlock(region, *snapshot.scene, set.block(), set.lod)) {
            const Trigger* trigger = triggerOf(snapshot, &Trigger::preload, region.name);
            return text::join(" for region ", region.name,
                              trigger != nullptr ? ", by the trigger " + trigger->name : "");
        }
    }
    return {};
}

std::string waitByRule(const PreviewSnapshot& snapshot, const CellView& view) {
    const SceneData& scene = *snapshot.scene;
    const Grouping& grouping = scene.world->groupings[view.address.grouping];
    for (const std::string& name : grouping.after) {
        const int first = indexOf(scene.world->groupings, name).value_or(0);
        const CellBlock cells = cellsAround(view.block(), scene.grids[view.address.grouping], scene.grids[first]);
        const auto late = std::ranges::count_if(snapshot.states->overlapping(first, cells), [](const CellView* other) {
            return other->progress != Progress::none && other->progress != Progress::failed;
        });
        if (late > 0) {
            return text::join("waits for ", late, late == 1 ? " set of " : " sets of ", name,
                              ", which must be shown first");
        }
    }
    return snapshot.statistics.switching && !grouping.when.empty() && view.shownLod == 0
               ? "waits for the other sets that the switch brings in"
               : "";
}

} // namespace farfield
