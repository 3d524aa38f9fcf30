#include "survey.h"

#include "farfield/streaming/engine.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"

#include <set>

namespace farfield {
namespace {

/// Joins the blocks that are alike but for lying side by side along a dimension.
void joinAlong(int dimension, std::vector<LodBlock>& blocks) {
    const auto shape = [dimension](const LodBlock& block) {
        CellBlock across = block.cells;
        across.min[dimension] = across.max[dimension] = 0;
        return std::tuple(block.lod, across.min, across.max);
    };
    std::ranges::sort(blocks, {},
                      [&](const LodBlock& block) { return std::pair(shape(block), block.cells.min[dimension]); });
    std::vector<LodBlock> joined;
    for (const LodBlock& block : blocks) {
        if (!joined.empty() && shape(joined.back()) == shape(block) &&
            joined.back().cells.max[dimension] + 1 == block.cells.min[dimension]) {
            joined.back().cells.max[dimension] = block.cells.max[dimension];
        } else {
            joined.push_back(block);
        }
    }
    blocks = std::move(joined);
}

/// From the engine, on a grid without ends.
std::vector<LodBlock> stencilOf(const Blueprint& blueprint, Axes axes) {
    const Grid open(World{.endless = {true, true, true}}, {.axes = axes, .layers = AxisSizes{}});
    std::vector<LodBlock> rows;
    for (const LodBlock& block : patternAt(blueprint, open, {0.5, 0.5, 0.5})) {
        const CellBlock cells = open.clip(block.cells).movedBy({-1, -1, -1});
        for (std::int64_t row = cells.min.row; row <= cells.max.row && !cells.empty(); ++row) {
            rows.push_back(
                {{{row, cells.min.column, cells.min.layer}, {row, cells.max.column, cells.max.layer}}, block.lod});
        }
    }
    for (const int dimension : {1, 0, 2}) {
        joinAlong(dimension, rows);
    }
    return rows;
}

std::vector<LodBlock> standingBlocks(const World& world, const std::string& grouping, const Grid& grid) {
    std::vector<LodBlock> blocks;
    for (const Region& region : world.regions) {
        for (const RegionCells& box : region.cells) {
            if (region.loadAtStart && box.grouping == grouping) {
                blocks.push_back({grid.clip(grid.resolve(box)), box.lod});
            }
        }
    }
    for (const KeepAlive& keepAlive : world.keepAlives) {
        if (keepAlive.grouping == grouping) {
            blocks.push_back({grid.touchedBy(keepAlive.loadBox()), keepAlive.lod});
        }
    }
    std::erase_if(blocks, [](const LodBlock& block) { return block.cells.empty(); });
    return blocks;
}

} // namespace

Stratum::Stratum(const World& world, const Player& player, int grouping)
    : place(grouping), definition(world.groupings[grouping]), grid(world, definition.grid), catalog(definition, grid) {
    for (const LodBlock& block : standingBlocks(world, definition.name, grid)) {
        features.once.push_back(block.cells);
        block.cells.forEachCell([&](const EndlessCell& cell) {
            if (grid.hasContent(cell)) {
                standing.emplace_back(cell, block.lod);
            }
        });
    }
    std::ranges::sort(standing);
    standing.erase(std::ranges::unique(standing, {}, &std::pair<EndlessCell, int>::first).begin(), standing.end());
    for (const CellBox& box : definition.grid.disabled) {
        features.inEveryRepeat.push_back(grid.resolve(box));
    }
    for (const LodGroup& lod : definition.lods) {
        for (const Override& box : lod.overrides) {
            features.inEveryRepeat.push_back(grid.resolve(box));
        }
    }

    const auto choice = std::ranges::find(player.blueprints, definition.name, &BlueprintChoice::grouping);
    if (choice == player.blueprints.end()) {
        return;
    }
    blueprint = &world.blueprints[indexOf(world.blueprints, choice->blueprint).value_or(0)];
    stencil = blueprint->ranges.empty() ? stencilOf(*blueprint, grid.axes()) : std::vector<LodBlock>();
    std::set<int> asked;
    const auto include = [&](int lod, int dimension, std::int64_t back, std::int64_t ahead) {
        asked.insert(lod);
        reach.min[dimension] = std::min(reach.min[dimension], back);
        reach.max[dimension] = std::max(reach.max[dimension], ahead);
    };
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        for (const LodBlock& block : stencil) {
            include(block.lod, dimension, block.cells.min[dimension], block.cells.max[dimension]);
        }
        for (int lod = 1; lod <= std::ssize(blueprint->ranges); ++lod) {
            if (const std::optional<double>& range = blueprint->ranges[lod - 1]) {
                const auto cells = static_cast<std::int64_t>(
                    std::ceil((*range + blueprint->cushion) / grid.axis(dimension).smallestCell()));
                include(lod, dimension, -cells, cells);
            }
        }
    }
    lods.assign(asked.begin(), asked.end());
}

int Stratum::standingLod(const EndlessCell& cell) const {
    const auto found = std::ranges::lower_bound(standing, std::pair(cell, 0));
    return found != standing.end() && found->first == cell ? found->second : 0;
}

CellBlock Stratum::usefulOffsets(const CellBlock& keys) const {
    CellBlock useful;
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Axis& axis = grid.axis(dimension);
        useful.min[dimension] = axis.endless() ? -limits::index : std::min<std::int64_t>(1 - keys.max[dimension], 0);
        useful.max[dimension] =
            axis.endless() ? limits::index : std::max<std::int64_t>(axis.count() - keys.min[dimension], 0);
    }
    return useful;
}

Survey::Survey(const World& surveyed, const Player& subject)
    : world(surveyed), player(subject), domain{subject.position, subject.position} {
    strata.reserve(world.groupings.size());
    for (int grouping = 0; grouping < std::ssize(world.groupings); ++grouping) {
        const Stratum& stratum = strata.emplace_back(world, player, grouping);
        if (stratum.blueprint == nullptr) {
            continue;
        }
        streamed.push_back(&stratum);
        const Bounds whole = stratum.grid.bounds(stratum.grid.all());
        const CellBlock offsets = stratum.reach.within(stratum.usefulOffsets(stratum.grid.all()));
        for (int dimension = 0; dimension < stratum.grid.dimensions(); ++dimension) {
            const int along = stratum.grid.component(dimension);
            const Axis& axis = stratum.grid.axis(dimension);
            const double cell = axis.length() / static_cast<double>(axis.count());
            const bool isFirst = coarsestCell[along] == 0;
            domain.min[along] =
                std::max(isFirst ? whole.min[along] : std::min(domain.min[along], whole.min[along]), -limits::position);
            domain.max[along] =
                std::min(isFirst ? whole.max[along] : std::max(domain.max[along], whole.max[along]), limits::position);
            finestCell[along] = isFirst ? cell : std::min(finestCell[along], cell);
            coarsestCell[along] = std::max(coarsestCell[along], cell);
            reach[along] = std::max(
                reach[along], cell * static_cast<double>(std::max(-offsets.min[dimension], offsets.max[dimension])));
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (repeatsAlong(axis)) {
            coverCommonPeriod(axis);
        }
    }
}

void Survey::coverCommonPeriod(int axis) {
    std::vector<double> periods;
    for (const Stratum* stratum : streamed) {
        if (const double period = stratum->grid.bounds(stratum->grid.all()).size()[axis]; period > 0) {
            periods.push_back(period);
        }
    }
    for (int repeats = 1; repeats <= 8; ++repeats) {
        const double common = repeats * std::ranges::max(periods);
        if (std::ranges::all_of(periods, [common](double period) {
                return std::abs(std::remainder(common, period)) < common * 1e-9;
            })) {
            domain.max[axis] =
                std::clamp(domain.min[axis] + (repeats > 1 ? common : 0), domain.max[axis], limits::position);
            return;
        }
    }
    drifts = true;
}

bool Survey::repeatsAlong(int axis) const {
    for (const Stratum* stratum : streamed) {
        for (int dimension = 0; dimension < stratum->grid.dimensions(); ++dimension) {
            if (stratum->grid.component(dimension) == axis && !stratum->grid.axis(dimension).endless()) {
                return false;
            }
        }
    }
    return coarsestCell[axis] > 0;
}

} // namespace farfield
