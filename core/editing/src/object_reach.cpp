#include "object_reach.h"

#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"

namespace farfield {
namespace {

double combined(Shape shape, const Vec3& gaps) {
    return shape == Shape::square    ? std::max({gaps.x, gaps.y, gaps.z})
           : shape == Shape::diamond ? gaps.x + gaps.y + gaps.z
                                     : length(gaps);
}

} // namespace

ReachCheck::ReachCheck(const World& world, const Grouping& grouping, const Grid& grid)
    : grouping_(grouping), grid_(grid), anyWillDo_(world.players.empty()) {
    for (const Blueprint& blueprint : world.blueprints) {
        const auto usesIt = [&](const auto& user) {
            return std::ranges::count(user.blueprints, BlueprintChoice{grouping.name, blueprint.name}) > 0;
        };
        if (anyWillDo_ ? !incompatibility(blueprint, grouping, grid)
                       : std::ranges::any_of(world.players, usesIt) || std::ranges::any_of(world.triggers, usesIt)) {
            blueprints_.push_back(&blueprint);
        }
    }
}

/// The best LOD that a player at a position gives a block that contains the cell, or 0.
int ReachCheck::lodAt(const Blueprint& blueprint, const EndlessCell& cell, const Vec3& position) const {
    const EndlessCell key = grid_.cellAt(position);
    for (int lod = 1; lod <= std::ssize(grouping_.lods); ++lod) {
        const CellBlock block = grid_.blockAt(cell, grouping_.span(lod));
        const CellBlock offsets = block.movedBy({-key.row, -key.column, grid_.dimensions() == 3 ? -key.layer : -1});
        const Bounds bounds = grid_.bounds(block);
        Vec3 inCells;
        Vec3 inMetres;
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const int axis = grid_.component(dimension);
            inCells[dimension] =
                static_cast<double>(std::max({offsets.min[dimension], -offsets.max[dimension], std::int64_t{0}}));
            inMetres[dimension] = std::max({bounds.min[axis] - position[axis], position[axis] - bounds.max[axis], 0.0});
        }
        const auto touches = [&](const BlueprintCells& box) {
            return box.lod == lod && !box.offsets().within(offsets).empty();
        };
        if ((lod <= std::ssize(blueprint.rings) && blueprint.rings[lod - 1] >= combined(blueprint.shape, inCells)) ||
            (lod <= std::ssize(blueprint.ranges) && blueprint.ranges[lod - 1] > combined(blueprint.shape, inMetres)) ||
            std::ranges::any_of(blueprint.cells, touches)) {
            return lod;
        }
    }
    return 0;
}

/// Whether a player at each corner of an object has its cell at one of the `lods` that keep the object.
bool ReachCheck::staysLoaded(const Blueprint& blueprint, const EndlessCell& cell, const Bounds& extent,
                             unsigned lods) const {
    // A key cell lags behind a player who is coming nearer. An object may end exactly on an edge.
    const double lag = (blueprint.ranges.empty() ? blueprint.cushion : 0) - limits::smallestCell / 2;
    const Bounds own = grid_.bounds(cell);
    for (int corner = 0; corner < 1 << grid_.dimensions(); ++corner) {
        Vec3 position = own.centre();
        for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
            const int axis = grid_.component(dimension);
            const bool high = (corner >> dimension & 1) != 0;
            if (high ? extent.max[axis] > own.max[axis] : extent.min[axis] < own.min[axis]) {
                position[axis] = std::clamp(high ? extent.max[axis] + lag : extent.min[axis] - lag, -limits::position,
                                            limits::position);
            }
        }
        const int lod = lodAt(blueprint, cell, position);
        if (position != own.centre() && (lod == 0 || (lods >> (lod - 1) & 1) == 0)) {
            return false;
        }
    }
    return true;
}

/// A reach within which a cell is surely at LOD 1, whatever the direction.
double ReachCheck::safeReach(const Blueprint& blueprint) const {
    const int ways = blueprint.shape == Shape::square ? 1 : grid_.dimensions();
    if (!blueprint.ranges.empty()) {
        return blueprint.ranges.front().value_or(0) / ways;
    }
    double smallest = limits::position;
    for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
        smallest = std::min(smallest, grid_.axis(dimension).smallestCell());
    }
    const int cells = blueprint.rings.empty() ? 0 : blueprint.rings.front().value_or(0) / ways;
    return std::max(cells * smallest - blueprint.cushion, 0.0);
}

std::optional<ReachCheck::Reach> ReachCheck::check(const ObjectIndex& index, std::uint32_t row, double size) const {
    const ObjectTable& table = *index.table;
    const Vec3 anchor = table.anchor(row);
    const Vec3 half{size / 2, size / 2, size / 2};
    const Bounds extent = table.hasBounds(row) ? table.bounds[row] : Bounds{anchor - half, anchor + half};
    const EndlessCell cell = grid_.cellAt(anchor);
    const Bounds own = grid_.bounds(cell);
    Reach reach{row};
    for (int dimension = 0; dimension < grid_.dimensions(); ++dimension) {
        const int axis = grid_.component(dimension);
        reach.metres = std::max({reach.metres, own.min[axis] - extent.min[axis], extent.max[axis] - own.max[axis]});
    }
    const unsigned lods = index.layout.lodsOf(size);
    if (reach.metres == 0 || lods == 0 || !grid_.all().contains(cell) || grid_.isDisabled(grid_.gridCell(cell))) {
        return std::nullopt;
    }
    for (const Blueprint* blueprint : blueprints_) {
        if (!staysLoaded(*blueprint, cell, extent, lods)) {
            reach.blueprint = blueprint;
        } else if (anyWillDo_) {
            return std::nullopt;
        }
    }
    return reach.blueprint != nullptr ? std::optional(reach) : std::nullopt;
}

std::vector<ReachCheck::Reach> ReachCheck::find(const ObjectIndex& index, const AssetCatalog& catalog) const {
    std::vector<Reach> found;
    if (index.table == nullptr || blueprints_.empty()) {
        return found;
    }
    double safe = limits::position;
    for (const Blueprint* blueprint : blueprints_) {
        safe = std::min(safe, safeReach(*blueprint));
    }
    const ObjectTable& table = *index.table;
    std::vector<std::optional<double>> assetSizes;
    assetSizes.reserve(index.assetOfName.size());
    for (const int asset : index.assetOfName) {
        assetSizes.push_back(asset >= 0 ? catalog[asset].size : std::nullopt);
    }
    // This runs after each edit, so most objects must be passed over by their size alone.
    for (std::uint32_t row = 0; row < table.size(); ++row) {
        const std::optional<double>& assetSize = assetSizes[table.assets[row]];
        if (!assetSize && !table.hasBounds(row) && (table.sizes.empty() || std::isnan(table.sizes[row]))) {
            continue;
        }
        const double size = table.sizeOf(row, assetSize);
        const Vec3 sides = table.hasBounds(row) ? table.bounds[row].size() : Vec3{size, 0, 0};
        if (std::max({sides.x, sides.y, sides.z}) / 2 > safe && index.layout.takes(size, table.tags[row])) {
            if (const std::optional<Reach> reach = check(index, row, size)) {
                found.push_back(*reach);
            }
        }
    }
    return found;
}

} // namespace farfield
