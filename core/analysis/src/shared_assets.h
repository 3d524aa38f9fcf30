#pragma once

#include "asset_graph.h"
#include "farfield/world/grid.h"
#include "farfield/world/object_index.h"

namespace farfield {

struct GroupingInput;

/// The shared assets of every set that the player, the starting regions or the keep-alives can ask for.
class SharedAssets {
public:
    /// Bundles, each with the number of times that some sets name it.
    using Counts = std::vector<std::pair<int, std::int64_t>>;

    SharedAssets() = default;
    explicit SharedAssets(const std::vector<GroupingInput>& groupings);

    /// True if no such set has a shared asset.
    bool empty() const { return graph_.size() == 0; }
    const AssetGraph& graph() const { return graph_; }
    /// What the permanent cells name, at the LODs at which they are held.
    const Counts& permanent() const { return permanent_; }

    /// The bundles that a set names itself; none if the cell has no content. One may come twice. The result may lie in
    /// `scratch`.
    std::span<const int> namedBy(const GroupingInput& grouping, int lod, const EndlessCell& cell,
                                 std::vector<int>& scratch) const;

private:
    friend class AssetTally;

    /// What the sets of a grouping of objects weigh and name, worked out once.
    struct ObjectSets {
        std::vector<GridCell> cells;
        /// For each cell of the grid, its position in `cells`, or -1. Empty if the grid is far larger than `cells`.
        std::vector<int> positions;
        /// The rows, columns and layers that `positions` has, and the grouping's LODs. All 0 until `fill`.
        std::array<std::uint64_t, 3> extent{};
        std::ptrdiff_t lods = 0;
        /// For each of `cells`, and within that for each LOD, where its part of `named` starts.
        std::vector<std::size_t> first{0};
        std::vector<int> named;
        /// In the same order as `first`.
        std::vector<Bytes> ownBytes;

        void fill(const GroupingInput& grouping);
        /// With spans, sets are numbered by `BlockSets::objectSet`, and `cells` and `positions` stay empty.
        void fillBlocks(const GroupingInput& grouping);
        /// Appends what a set names, and returns its own bytes.
        Bytes addSet(const GroupingInput& grouping, int lod, const GridCell& cell,
                     const std::array<std::span<const AssetUse>, 2>& uses);
        /// The set's index in `first`, or -1 if the cell has no content.
        std::ptrdiff_t find(const GroupingInput& grouping, int lod, const EndlessCell& cell) const;
        /// The position in `cells` of any cell, in a repeat too, or -1.
        std::ptrdiff_t search(const Grid& grid, const EndlessCell& cell) const;
    };

    std::span<const int> listedBy(const GroupingInput& grouping, int lod, const EndlessCell& cell,
                                  std::vector<int>& scratch) const;

    AssetGraph graph_;
    /// By grouping.
    std::vector<ObjectSets> objectSets_;
    Counts permanent_;
    /// A bit for each bundle that needs others.
    std::vector<std::uint64_t> needy_;
};

/// Adds up the shared assets at 64 places at once, each asset once a place. A place is a bit of a mask.
class AssetTally {
public:
    using Places = std::uint64_t;
    static constexpr Places everywhere = ~Places{0};

    /// The `held` bundles count at every place, until all the sets that name them are replaced there.
    AssetTally(const SharedAssets& assets, const SharedAssets::Counts& held);

    /// At these places, a set is in memory. For a set of objects that shares its assets, it returns the set's own
    /// bytes, which it does not count. Otherwise it returns 0.
    Bytes addSet(const GroupingInput& grouping, int lod, const EndlessCell& cell, Places places);
    /// Counts other bytes at these places. Sums wrap around, so they may be a negative difference.
    void addBytes(Bytes bytes, Places places) {
#pragma GCC unroll 8
        for (int byte = 0; byte < 8; ++byte) {
            byByte_[places >> 8 * byte & 255][byte] += bytes;
        }
    }
    /// At these places, a better LOD replaces one of the held sets. Call it at most once for each.
    void replaceSet(const GroupingInput& grouping, int heldLod, const EndlessCell& cell, Places places);
    /// The bytes at each place. It leaves the tally as it was at first.
    std::array<Bytes, 64> finish();

private:
    void mark(int bundle, Places places);
    void spreadThroughNeeds();

    const SharedAssets& assets_;
    const SharedAssets::Counts& held_;
    /// By bundle.
    std::vector<Places> places_;
    std::vector<std::int64_t> replaced_;
    /// A bit for each bundle whose places have grown since it last passed them on, and for each that has any.
    std::vector<std::uint64_t> grown_;
    std::vector<std::uint64_t> marked_;
    std::vector<int> scratch_;
    /// Bytes are summed by the value of each byte of their places, which takes 8 additions and not 64.
    std::array<std::array<Bytes, 8>, 256> byByte_{};
};

} // namespace farfield
