#include "farfield/world/block_grid.h"
#include "farfield/world/ranges.h"
#include "farfield/world/user_check.h"

#include <numbers>

namespace farfield {
namespace {

using text::quote;

/// The share of its bounding box that a shape fills.
double fill(Shape shape, int dimensions) {
    switch (shape) {
    case Shape::diamond:
        return dimensions == 2 ? 1.0 / 2 : 1.0 / 6;
    case Shape::circle:
        return std::numbers::pi / (dimensions == 2 ? 4 : 6);
    case Shape::square:
        break;
    }
    return 1;
}

std::optional<std::string> missingLod(std::size_t lod, const Grouping& grouping) {
    if (lod >= 1 && lod <= grouping.lods.size()) {
        return std::nullopt;
    }
    return text::join("grouping ", quote(grouping.name), " has no LOD ", lod, "; it has ", grouping.lods.size(),
                      grouping.lods.size() == 1 ? " LOD" : " LODs");
}

/// The most blocks that so many cells in a row can touch.
double mostBlocks(double cells, int span) {
    return cells < 1 ? 0 : std::ceil((cells - 1) / span) + 1;
}

/// The number of cells in a pattern, or of blocks where `spanOf(lod)` is above 1. Without a grid, the pattern is taken
/// to be flat and ranges are not counted.
template <class SpanOf>
double patternSize(const Blueprint& blueprint, const Grid* grid, SpanOf&& spanOf) {
    const int dimensions = grid != nullptr ? grid->dimensions() : 2;
    double most = 0;
    for (const BlueprintCells& box : blueprint.cells) {
        const auto along = [&](int dimension) { return mostBlocks(box.offsets().extent(dimension), spanOf(box.lod)); };
        most += along(0) * along(1) * along(2);
    }
    for (int lod = 1; lod <= std::ssize(blueprint.rings); ++lod) {
        const double across = mostBlocks(2.0 * blueprint.rings[lod - 1].value_or(0) + 1, spanOf(lod));
        most = std::max(most, std::pow(across, dimensions) * fill(blueprint.shape, dimensions));
    }
    for (int lod = 1; lod <= std::ssize(blueprint.ranges); ++lod) {
        if (const std::optional<double>& range = blueprint.ranges[lod - 1]; range && grid != nullptr) {
            const double across = 2 * (*range + blueprint.cushion);
            double cells = 1;
            bool clipped = false; // the ends of an axis cut the shape's corners off, so that it fills its box
            for (int dimension = 0; dimension < dimensions; ++dimension) {
                const Axis& axis = grid->axis(dimension);
                cells *= BlockAxis(axis, spanOf(lod)).mostBlocksIn(across);
                clipped = clipped || (!axis.endless() && across > axis.length());
            }
            most = std::max(most, clipped ? cells : cells * fill(blueprint.shape, dimensions));
        }
    }
    return most;
}

} // namespace

std::string pastCellLimit(std::string_view what, double cells) {
    return text::join(what, " has about ", std::round(cells), " cells, past the limit of 4 million");
}

double leastPatternSize(const World& world, const Blueprint& blueprint) {
    if (const double cells = patternSize(blueprint, nullptr, [](int /*lod*/) { return 1; });
        cells <= limits::cellsPerPattern) {
        return cells; // which spares a search of the groupings
    }
    return patternSize(blueprint, nullptr, [&world](int lod) {
        int largest = 1;
        for (const Grouping& grouping : world.groupings) {
            largest = std::max(largest, usableSpan(grouping, lod));
        }
        return largest;
    });
}

std::optional<std::string> incompatibility(const Blueprint& blueprint, const Grouping& grouping, const Grid& grid) {
    std::size_t worstLod = std::max({blueprint.rings.size(), blueprint.ranges.size(), std::size_t{1}});
    for (const BlueprintCells& box : blueprint.cells) {
        worstLod = box.lod > 0 ? std::max<std::size_t>(worstLod, box.lod) : worstLod;
    }
    if (const auto why = missingLod(worstLod, grouping)) {
        return text::join("blueprint ", quote(blueprint.name), " has too many LODs: ", *why);
    }
    const double cells = patternSize(blueprint, &grid, [&grouping](int lod) { return usableSpan(grouping, lod); });
    if (cells > limits::cellsPerPattern) {
        return pastCellLimit(text::join("blueprint ", quote(blueprint.name), " on grouping ", quote(grouping.name)),
                             cells);
    }
    return std::nullopt;
}

std::optional<std::string> incompatibility(const KeepAlive& keepAlive, const Grouping& grouping, const Grid& grid) {
    if (auto why = missingLod(std::max(keepAlive.lod, 0), grouping)) {
        return why;
    }
    if (!limits::allows(keepAlive.position) || !limits::allows(keepAlive.box.min) ||
        !limits::allows(keepAlive.box.max) || !fields::inRange(keepAlive.margin, fields::metres)) {
        return "a keep-alive's position, box and margin must be finite and within the limit of 10^12 m";
    }
    // The worst case over all positions, so that a move never has to be refused.
    double cells = 1;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const double across = keepAlive.box.size()[grid.component(dimension)] + 2 * keepAlive.margin;
        cells *=
            across < 0 ? 0 : BlockAxis(grid.axis(dimension), usableSpan(grouping, keepAlive.lod)).mostBlocksIn(across);
    }
    if (cells > limits::cellsPerPattern) {
        return pastCellLimit(text::join("the keep box of ", quote(keepAlive.name)), cells);
    }
    return std::nullopt;
}

void checkLayers(const CellBox& box, const Grid& grid, ProblemList& problems) {
    if (grid.dimensions() == 3 && !box.layers) {
        problems.error("", "a box on an xyz grid needs 'layers', such as 1, 1..3 or all");
    }
}

UserCheck::UserCheck(const World& world, std::vector<std::optional<Grid>> grids, ProblemList& problems)
    : world_(world),
      grids_(std::move(grids)),
      groupings_(world.groupings),
      blueprints_(world.blueprints),
      problems_(problems) {}

std::optional<int> UserCheck::find(const NameIndex& index, std::string_view what, std::string_view key,
                                   std::string_view name) {
    const std::optional<int> found = index.find(name);
    if (!found && !name.empty()) {
        // Suggestions are slow to find, and nobody reads a hundred of them.
        problems_.error(key, index.notFoundMessage(what, name, problems_.errorCount() < 100 ? 1000 : 1));
    }
    return found;
}

std::optional<int> UserCheck::grouping(std::string_view key, std::string_view name) {
    return find(groupings_, "grouping", key, name);
}

void UserCheck::blueprintChoice(const BlueprintChoice& choice, std::string_view groupingKey,
                                std::string_view blueprintKey) {
    const std::optional<int> found = grouping(groupingKey, choice.grouping);
    const std::optional<int> chosen = find(blueprints_, "blueprint", blueprintKey, choice.blueprint);
    if (choice.grouping.empty() || choice.blueprint.empty()) {
        problems_.error(blueprintKey, "a grouping and its blueprint both need a name");
    }
    if (!found || !chosen) {
        return;
    }
    const std::optional<Grid>& grid = grids_[*found];
    const Blueprint& blueprint = world_.blueprints[*chosen];
    // A pattern that is too large for any grid is reported at the blueprint.
    if (grid && leastPatternSize(world_, blueprint) <= limits::cellsPerPattern) {
        if (const auto why = incompatibility(blueprint, world_.groupings[*found], *grid)) {
            problems_.error(blueprintKey, *why);
        }
    }
}

void UserCheck::player(const Player& player) {
    {
        const auto scope = problems_.enter("blueprints");
        for (const BlueprintChoice& choice : player.blueprints) {
            blueprintChoice(choice, choice.grouping, choice.grouping);
        }
    }
    problems_.forEach("tracked", player.tracked.groupings, [this](const std::string& name) { grouping("", name); });
}

void UserCheck::keepAlive(const KeepAlive& keepAlive) {
    const std::optional<int> found = grouping("grouping", keepAlive.grouping);
    if (!found || keepAlive.lod < 1 || keepAlive.margin < 0 || !limits::allows(keepAlive.position)) {
        return; // reported with the ranges
    }
    if (const auto why = missingLod(keepAlive.lod, world_.groupings[*found])) {
        problems_.error("lod", *why);
    } else if (const std::optional<Grid>& grid = grids_[*found]) {
        if (const auto tooLarge = incompatibility(keepAlive, world_.groupings[*found], *grid)) {
            problems_.error("", *tooLarge);
        }
    }
}

double UserCheck::cells(const RegionCells& cells, double count) {
    const std::optional<int> found = grouping("grouping", cells.grouping);
    if (!found) {
        return 0;
    }
    if (const auto why = missingLod(std::max(cells.lod, 1), world_.groupings[*found])) {
        problems_.error("lod", *why);
    }
    const std::optional<Grid>& grid = grids_[*found];
    if (!grid) {
        return 0;
    }
    checkLayers(cells, *grid, problems_);
    const CellBlock block = grid->resolve(cells);
    if (!block.empty() && grid->clip(block).empty()) {
        problems_.warning("", "these cells all lie beyond the ends of the grid, so they load nothing");
    }
    const int span = usableSpan(world_.groupings[*found], cells.lod);
    if (count * std::min(block.cellCount(), std::pow(span, grid->dimensions())) > limits::usersPerBlock) {
        problems_.error("count", "a block gets this count for each of its cells in the box, which is past the limit of "
                                 "2^44 users; name one cell of each block, or lower the count");
    }
    const bool inRange = fields::inRange(cells.rows, fields::Range{}) &&
                         fields::inRange(cells.columns, fields::Range{}) &&
                         fields::inRange(cells.layers.value_or(IndexRange{}), fields::Range{});
    return (inRange ? CellBlock{blockOf(block.min, span), blockOf(block.max, span)} : block).cellCount();
}

} // namespace farfield
