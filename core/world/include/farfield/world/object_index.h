#pragma once

#include "farfield/world/object_table.h"

namespace farfield {

/// All that decides which objects a grouping takes, their cells and their LODs.
struct ObjectLayout {
    /// With its origin filled in, and without its disabled cells and endless axes.
    GridDefinition grid;
    double minSize = 0;
    std::optional<double> maxSize;
    std::vector<std::string> tags;
    /// Each LOD's `min_size`.
    std::vector<double> lodMinSizes;

    static ObjectLayout of(const World& world, const Grouping& grouping);
    /// Whether the grouping takes an object of this size and tag.
    bool takes(double size, std::string_view tag) const;
    /// Bit n is set if LOD n + 1 keeps an object of this size.
    std::uint16_t lodsOf(double size) const;
    bool operator==(const ObjectLayout&) const = default;
};

/// Objects of one cell that have the same asset and are kept by the same LODs.
struct AssetUse {
    /// An index into the catalog, before any `simplify`.
    int asset = 0;
    std::uint32_t count = 0;
    /// As from `ObjectLayout::lodsOf`.
    std::uint16_t lods = 0;

    bool keptBy(int lod) const { return (lods >> (lod - 1) & 1) != 0; }
};

/// A table's objects, sorted into the cells of one grouping. It is all that the engine needs to know of them.
struct ObjectIndex {
    ObjectLayout layout;
    /// The cells that have objects, sorted. Disabled cells are among them.
    std::vector<GridCell> cells;
    /// For each cell, a hash of its objects, which tells whether an edit has changed them.
    std::vector<std::uint64_t> hashes;
    /// Cell n has the `uses` from `firstUse[n]` up to `firstUse[n + 1]`.
    std::vector<std::uint32_t> firstUse{0};
    std::vector<AssetUse> uses;

    // The rest is empty in an index from an export, whose objects stay on disk.

    std::shared_ptr<const ObjectTable> table;
    /// The catalog's index for each of the table's `assetNames`, or -1. Objects of an unknown asset are left out.
    std::vector<int> assetOfName;
    /// Likewise `firstRow` divides `rows`, the table's rows in each cell, in the table's order.
    std::vector<std::uint32_t> firstRow{0};
    std::vector<std::uint32_t> rows;
    /// The rows that the grouping would take, but that lie outside its grid.
    std::vector<std::uint32_t> rowsOutside;

    /// Sorts a table's objects into a valid grid.
    static ObjectIndex of(std::shared_ptr<const ObjectTable> table, const AssetCatalog& catalog, ObjectLayout layout);

    /// The cell's position in `cells`.
    std::optional<std::size_t> find(const GridCell& cell) const;
    /// Calls `test` with the position in `cells` of each that lies in a box of grid cells, until it returns true.
    template <class Test>
    bool anyCellIn(const CellBlock& box, Test&& test) const {
        for (std::size_t at = nextIn(box, 0); at < cells.size(); at = nextIn(box, at + 1)) {
            if (test(at)) {
                return true;
            }
        }
        return false;
    }
    /// The first position from `from` on whose cell lies in the box, or the number of cells.
    std::size_t nextIn(const CellBlock& box, std::size_t from) const;
    std::span<const AssetUse> usesAt(std::size_t at) const {
        return std::span(uses).subspan(firstUse[at], firstUse[at + 1] - firstUse[at]);
    }
    std::span<const AssetUse> usesIn(const GridCell& cell) const;
    std::span<const std::uint32_t> rowsIn(const GridCell& cell) const;
    /// One of the table's rows, with its own asset.
    PlacedObject object(std::uint32_t row, const AssetCatalog& catalog) const {
        return table->object(row, assetOfName[table->assets[row]], catalog);
    }
};

} // namespace farfield
