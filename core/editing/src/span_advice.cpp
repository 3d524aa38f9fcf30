#include "span_advice.h"

#include "farfield/editing/lod_proposal.h"
#include "farfield/editing/measure.h"
#include "farfield/editing/player_view.h"
#include "farfield/editing/spans.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"

#include <set>

namespace farfield {
namespace {

/// So many take seconds to load from an SSD, however small they are.
constexpr double tooManySets = 5000;
/// Spans are advised only where they leave at most this share of the sets.
constexpr double worthwhileShare = 0.5;

/// A player's use of a grouping.
struct Use {
    const Player* player = nullptr;
    const Blueprint* blueprint = nullptr;
    Weight weight{};
};

Weight weightOf(const World& world, const Grouping& grouping, const Use& use) {
    const Grid grid(world, grouping);
    Weight weight;
    CellWeights(world, grouping, grid).addTo(weight, setsHeldAt(*use.blueprint, grouping, grid, use.player->position));
    return weight;
}

/// Keeps the detail in each square metre, except that terrain gets no more quads than LOD 1 has.
void growSets(LodGroup& lod, int factor, const Grouping& grouping, int dimensions) {
    double growth = std::pow(factor, dimensions);
    if (grouping.hasTerrain()) {
        const int quads = std::min(lod.resolution * factor, std::max(lod.resolution, grouping.lods.front().resolution));
        growth = std::pow(1.0 * quads / lod.resolution, 2);
        lod.resolution = quads;
    }
    const auto grow = [growth](std::optional<Bytes>& bytes) {
        if (bytes) {
            bytes = static_cast<Bytes>(std::min(static_cast<double>(*bytes) * growth, 1.0 * limits::bytesPerSet));
        }
    };
    grow(lod.bytes);
    grow(lod.diskBytes);
    for (Override& box : lod.overrides) {
        grow(box.bytes);
        grow(box.diskBytes);
    }
}

/// The grouping with the spans that suit a blueprint. None gets smaller.
Grouping withSpansFor(const Grouping& grouping, const Grid& grid, const Blueprint& blueprint) {
    const std::vector<int> before = spansOf(grouping);
    std::vector<int> spans{1};
    for (int lod = 2; lod <= std::ssize(before); ++lod) {
        const double reach = reachOf(blueprint, grid, lod).value_or(0);
        spans.push_back(std::max(before[lod - 1], spanForRange(reach, spans.back(), grouping, grid)));
    }
    Grouping result = grouping;
    assignSpans(result.lods, spans);
    for (std::size_t index = 0; index < spans.size(); ++index) {
        LodGroup& lod = result.lods[index];
        growSets(lod, spans[index] / before[index], grouping, grid.dimensions());
        // Sets are now let go up to a block of the next LOD further away.
        const std::size_t next = std::min(index + 1, spans.size() - 1);
        if (lod.pool.distance) {
            lod.pool.distance = static_cast<int>(
                std::min(std::int64_t{*lod.pool.distance} + spans[next] - before[next], limits::cellsPerAxis));
        }
    }
    return result;
}

/// What the fix does to the figures that are given for each set.
std::string effectOnSets(const Grouping& before, const Grouping& after) {
    const auto differs = [&](auto member) { return !std::ranges::equal(before.lods, after.lods, {}, member, member); };
    std::string effect = "the player sees as far";
    if (differs(&LodGroup::resolution)) {
        effect += "; 'resolution' grows with a set's side, up to that of LOD 1";
    }
    if (differs(&LodGroup::bytes) || differs(&LodGroup::diskBytes)) {
        effect +=
            before.hasTerrain() ? "; declared bytes grow with its quads" : "; declared bytes grow with a set's cells";
    }
    return effect;
}

std::optional<Finding> adviseOnUse(const World& world, int index, const Grid& grid, const Use& use) {
    const Grouping& grouping = world.groupings[index];
    const FieldPath path{"groupings", std::to_string(index), "lods"};
    const std::string start = text::join(text::quote(use.player->name), " holds ", weightLabel(use.weight, true),
                                         ", of ", text::quote(grouping.name), " where it starts");
    const Grouping spanned = withSpansFor(grouping, grid, *use.blueprint);
    const Weight after = spanned == grouping ? use.weight : weightOf(world, spanned, use);
    if (after.cells > use.weight.cells * worthwhileShare) {
        GridDefinition unending = grouping.grid;
        unending.endless = EndlessAxes{};
        const int wanted = withSpansFor(grouping, Grid(world, unending), *use.blueprint).largestSpan();
        if (wanted <= spanned.largestSpan()) {
            return std::nullopt;
        }
        return Finding{{Severity::warning, path,
                        text::join(start, "; spans would make them fewer, if each endless axis had a multiple of ",
                                   wanted, " cells")}};
    }
    const std::string gain = text::join(start, "; with spans ", spansText(spanned), " it would hold ");
    if (grouping.source.kind == SourceKind::files) {
        return Finding{
            {Severity::warning, path,
             text::join(gain, after.cells, " sets, but each block needs a file of its own, as in a tile pyramid")}};
    }
    return Finding{{Severity::warning, path,
                    text::join(gain, weightLabel(after, true), " (", effectOnSets(grouping, spanned), ")")},
                   QuickFix{"Give it spans", [index, lods = spanned.lods](Design& design) {
                                design.world.groupings[index].lods = lods;
                            }}};
}

/// Whether a blueprint could touch too many cells. It spares weighing the many that cannot.
bool mayHoldTooMany(const Blueprint& blueprint, const Grid& grid) {
    double cells = 1;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        cells *= grid.axis(dimension).mostCellsIn(2 * viewDistanceOf(blueprint, grid) + usualCellWidth(grid));
    }
    return cells > tooManySets;
}

} // namespace

std::vector<Finding> adviseOnSpans(const World& world, const std::vector<Grid>& grids) {
    const NameIndex groupings(world.groupings);
    const NameIndex blueprints(world.blueprints);
    std::vector<Use> heaviest(grids.size());
    std::set<std::pair<int, int>> seen; // of players with the same blueprint, the first stands for all
    for (const Player& player : world.players) {
        for (const BlueprintChoice& choice : player.blueprints) {
            const int grouping = groupings.find(choice.grouping).value_or(0);
            const int blueprint = blueprints.find(choice.blueprint).value_or(0);
            if (seen.insert({grouping, blueprint}).second && world.groupings[grouping].lods.size() > 1 &&
                mayHoldTooMany(world.blueprints[blueprint], grids[grouping])) {
                Use use{&player, &world.blueprints[blueprint]};
                use.weight = weightOf(world, world.groupings[grouping], use);
                if (use.weight.cells > heaviest[grouping].weight.cells) {
                    heaviest[grouping] = std::move(use);
                }
            }
        }
    }
    std::vector<Finding> findings;
    for (int index = 0; index < std::ssize(grids); ++index) {
        if (heaviest[index].weight.cells > tooManySets) {
            if (std::optional<Finding> finding = adviseOnUse(world, index, grids[index], heaviest[index])) {
                findings.push_back(std::move(*finding));
            }
        }
    }
    return findings;
}

} // namespace farfield
