#include "farfield/editing/player_view.h"

#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/measure.h"
#include "farfield/editing/spans.h"
#include "farfield/streaming/engine.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"
#include "switches.h"

namespace farfield {
namespace {

/// "2 LODs that reach 512 m, 1 km, with spans 1, 2".
std::string lodsText(const Grouping& grouping, const Blueprint& blueprint, const Grid& grid) {
    const int count = static_cast<int>(grouping.lods.size());
    std::string reaches;
    for (int lod = 1; lod <= count; ++lod) {
        const std::optional<double> reach = reachOf(blueprint, grid, lod);
        reaches += (lod == 1 ? "" : ", ") + (reach ? distanceText(*reach) : "~");
    }
    return text::join(count, count == 1 ? " LOD that reaches " : " LODs that reach ", reaches,
                      grouping.largestSpan() > 1 ? ", with spans " + spansText(grouping) : "");
}

} // namespace

std::vector<LodBlock> setsHeldAt(const Blueprint& blueprint, const Grouping& grouping, const Grid& grid,
                                 const Vec3& position) {
    return grouping.largestSpan() == 1 ? patternAt(blueprint, grid, position)
                                       : wantedBlocks(grouping, grid, claimsAt(blueprint, grouping, grid, position));
}

std::vector<std::string> describeView(const World& world) {
    std::vector<std::string> lines;
    if (world.players.empty()) {
        return lines;
    }
    const Player& player = world.players.front();
    Weight weight;
    for (const BlueprintChoice& choice : player.blueprints) {
        const Grouping& grouping = world.groupings[indexOf(world.groupings, choice.grouping).value_or(0)];
        const Blueprint& blueprint = world.blueprints[indexOf(world.blueprints, choice.blueprint).value_or(0)];
        const Grid grid(world, grouping);
        if (isOnAtStart(world, grouping)) {
            CellWeights(world, grouping, grid).addTo(weight, setsHeldAt(blueprint, grouping, grid, player.position));
        }
        lines.push_back(text::join(text::quote(grouping.name), " has ", lodsText(grouping, blueprint, grid)));
    }
    lines.push_back(text::join("where the player starts, it holds ", weightLabel(weight, true),
                               world.budget.memory ? "; the budget is " + text::bytes(*world.budget.memory) : ""));
    return lines;
}

} // namespace farfield
