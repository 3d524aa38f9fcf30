#include "farfield/world/object_index.h"

#include "farfield/world/limits.h"
#include "hash.h"

#include <numeric>

namespace farfield {
namespace {

/// A row that the grouping takes.
struct TakenRow {
    /// Counts the grid's cells in the order of GridCell.
    std::uint64_t cell = 0;
    std::uint64_t hash = 0;
    std::uint32_t row = 0;
    int asset = 0;
    std::uint16_t lods = 0;
};

/// Keeps the table's order within a cell.
void sortByCell(std::vector<TakenRow>& rows, std::uint64_t cellCount) {
    if (cellCount > 4 * rows.size()) {
        std::sort(rows.begin(), rows.end(), [](const TakenRow& a, const TakenRow& b) {
            return std::tie(a.cell, a.row) < std::tie(b.cell, b.row);
        });
        return;
    }
    std::vector<std::uint32_t> next(cellCount + 1);
    for (const TakenRow& row : rows) {
        ++next[row.cell + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<TakenRow> sorted(rows.size());
    for (const TakenRow& row : rows) {
        sorted[next[row.cell]++] = row;
    }
    rows.swap(sorted);
}

std::vector<TakenRow> takeRows(ObjectIndex& index, const AssetCatalog& catalog, const Grid& grid) {
    const ObjectTable& table = *index.table;
    std::vector<std::uint64_t> nameHashes;
    std::vector<std::optional<double>> assetSizes;
    for (const AssetTable::Name& name : table.assetNames) {
        const int asset = index.assetOfName.emplace_back(catalog.find(name.text).value_or(-1));
        assetSizes.push_back(asset >= 0 ? catalog[asset].size : std::nullopt);
        detail::Hasher hasher;
        hasher.add(name.text);
        nameHashes.push_back(hasher.value);
    }
    std::vector<TakenRow> taken;
    taken.reserve(table.size());
    for (std::uint32_t row = 0; row < table.size(); ++row) {
        const std::uint32_t name = table.assets[row];
        const double size = table.sizeOf(row, assetSizes[name]);
        if (index.assetOfName[name] < 0 || !index.layout.takes(size, table.tags[row])) {
            continue;
        }
        const Vec3 anchor = table.anchor(row);
        bool inside = true;
        std::uint64_t cell = 0;
        for (int dimension = 0; inside && dimension < grid.dimensions(); ++dimension) {
            const Axis& axis = grid.axis(dimension);
            const double at = anchor[grid.component(dimension)];
            const std::int64_t number = std::abs(at) <= limits::position ? axis.indexAt(at) : 0;
            inside = number >= 1 && number <= axis.count();
            cell = cell * axis.count() + (number - 1);
        }
        if (!inside) {
            index.rowsOutside.push_back(row);
            continue;
        }
        detail::Hasher hasher{table.hash(row)};
        hasher.add(nameHashes[name]);
        hasher.add(size);
        taken.push_back({cell, hasher.value, row, index.assetOfName[name], index.layout.lodsOf(size)});
    }
    return taken;
}

} // namespace

ObjectLayout ObjectLayout::of(const World& world, const Grouping& grouping) {
    const GridDefinition& grid = grouping.grid;
    ObjectLayout layout{{grid.axes, grid.rows, grid.columns, grid.layers, grid.origin.value_or(world.origin)},
                        grouping.source.minSize,
                        grouping.source.maxSize,
                        grouping.source.tags};
    for (const LodGroup& lod : grouping.lods) {
        layout.lodMinSizes.push_back(lod.minSize);
    }
    return layout;
}

bool ObjectLayout::takes(double size, std::string_view tag) const {
    return size >= minSize && (!maxSize || size < *maxSize) &&
           (tags.empty() || std::find(tags.begin(), tags.end(), tag) != tags.end());
}

std::uint16_t ObjectLayout::lodsOf(double size) const {
    unsigned lods = 0;
    for (int index = 0; index < std::min<std::ptrdiff_t>(std::ssize(lodMinSizes), limits::lods); ++index) {
        lods |= size >= lodMinSizes[index] ? 1U << index : 0;
    }
    return static_cast<std::uint16_t>(lods);
}

ObjectIndex ObjectIndex::of(std::shared_ptr<const ObjectTable> table, const AssetCatalog& catalog,
                            ObjectLayout layout) {
    ObjectIndex index{.layout = std::move(layout), .table = std::move(table)};
    const Grid grid(World{}, index.layout.grid);
    const std::uint64_t columns = grid.columns().count();
    const std::uint64_t layers = grid.layers().count();
    std::vector<TakenRow> taken = takeRows(index, catalog, grid);
    sortByCell(taken, grid.rows().count() * columns * layers);

    index.rows.reserve(taken.size());
    std::vector<std::size_t> lastUse(catalog.size()); // one past it, so that 0 means none
    for (auto row = taken.begin(); row != taken.end();) {
        const std::uint64_t cell = row->cell;
        const std::size_t firstUse = index.uses.size();
        detail::Hasher hasher;
        for (; row != taken.end() && row->cell == cell; ++row) {
            index.rows.push_back(row->row);
            hasher.add(row->hash);
            std::size_t use = lastUse[row->asset];
            while (use > firstUse &&
                   (index.uses[use - 1].asset != row->asset || index.uses[use - 1].lods != row->lods)) {
                --use;
            }
            if (use <= firstUse) {
                index.uses.push_back({row->asset, 0, row->lods});
                use = lastUse[row->asset] = index.uses.size();
            }
            ++index.uses[use - 1].count;
        }
        index.cells.push_back({static_cast<std::int32_t>(cell / layers / columns + 1),
                               static_cast<std::int32_t>(cell / layers % columns + 1),
                               static_cast<std::int32_t>(cell % layers + 1)});
        index.hashes.push_back(hasher.value);
        index.firstUse.push_back(static_cast<std::uint32_t>(index.uses.size()));
        index.firstRow.push_back(static_cast<std::uint32_t>(index.rows.size()));
    }
    return index;
}

std::optional<std::size_t> ObjectIndex::find(const GridCell& cell) const {
    const auto found = std::lower_bound(cells.begin(), cells.end(), cell);
    return found != cells.end() && *found == cell ? std::optional<std::size_t>(found - cells.begin()) : std::nullopt;
}

std::size_t ObjectIndex::nextIn(const CellBlock& box, std::size_t from) const {
    auto next = cells.begin() + static_cast<std::ptrdiff_t>(from);
    while (next != cells.end() && !box.contains(firstPlaceOf(*next))) {
        const EndlessCell cell = firstPlaceOf(*next);
        if (cell.row > box.max.row) {
            return cells.size();
        }
        // The lowest cell after this one that the box could have.
        EndlessCell skipTo = box.min;
        if (cell.row >= box.min.row) {
            skipTo.row = cell.row + (cell.column > box.max.column ? 1 : 0);
            if (cell.column >= box.min.column && cell.column <= box.max.column) {
                skipTo.column = cell.column + (cell.layer > box.max.layer ? 1 : 0);
            }
        }
        next = std::ranges::lower_bound(next + 1, cells.end(), skipTo, {}, firstPlaceOf);
    }
    return next - cells.begin();
}

std::span<const AssetUse> ObjectIndex::usesIn(const GridCell& cell) const {
    const std::optional<std::size_t> at = find(cell);
    return at ? usesAt(*at) : std::span<const AssetUse>();
}

std::span<const std::uint32_t> ObjectIndex::rowsIn(const GridCell& cell) const {
    const std::optional<std::size_t> at = table != nullptr ? find(cell) : std::nullopt;
    return at ? std::span(rows).subspan(firstRow[*at], firstRow[*at + 1] - firstRow[*at])
              : std::span<const std::uint32_t>();
}

} // namespace farfield
