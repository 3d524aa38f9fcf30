#pragma once

#include "world_state.h"

#include <unordered_map>

namespace farfield::detail {

/// A number for a set's content: its grouping, LOD and grid cell.
inline std::uint64_t contentKey(int grouping, int lod, const GridCell& cell) {
    static_assert(limits::groupings * limits::lods < 1 << 16);
    return keyOf({cell.row - 1, cell.column - 1, cell.layer - 1}) ^
           (static_cast<std::uint64_t>(grouping) * limits::lods + lod) << 48;
}

/// The room that a hard budget allows for each set and asset: its declared size, or its real one once that has turned
/// out larger. Otherwise a set that is too large would be loaded and dropped for ever.
class SetSizes {
public:
    struct Size {
        Bytes bytes = 0;
        /// Its shared assets.
        std::vector<int> assets;
    };

    explicit SetSizes(const WorldState& state);

    /// The result is valid until `trim`, or until a real size is set.
    const Size& of(int grouping, int lod, const Tile& tile, int slot) {
        const std::optional<Size>& uniform = uniform_[grouping * limits::lods + lod - 1];
        return uniform ? *uniform : of(grouping, lod, (*state_)[grouping].grid.gridCell(tile.lowestCell(slot)));
    }
    const Size& of(int grouping, int lod, const GridCell& cell);
    bool isUniform(int grouping, int lod) const { return uniform_[grouping * limits::lods + lod - 1].has_value(); }
    Bytes ofAsset(int asset) const { return assets_[asset]; }
    std::size_t assetCount() const { return assets_.size(); }

    /// Both return true if the size is larger than was known.
    bool setRealSize(int grouping, int lod, const GridCell& cell, Bytes bytes);
    bool setRealSize(int asset, Bytes bytes);
    /// Forgets the sizes that were worked out, if they are many more than `inUse`.
    void trim(std::size_t inUse);

private:
    Size declared(int grouping, int lod, const GridCell& cell) const;

    const WorldState* state_;
    /// By grouping and LOD, where all its sets are alike.
    std::vector<std::optional<Size>> uniform_;
    std::unordered_map<std::uint64_t, Size> known_;
    std::unordered_map<std::uint64_t, Bytes> larger_;
    std::vector<Bytes> assets_;
};

/// Adds up sets, and each of their assets once.
class SizeSum {
public:
    explicit SizeSum(const SetSizes& sizes) : sizes_(&sizes), users_(sizes.assetCount()) {}

    Bytes total() const { return total_; }
    /// A negative count takes sets out again.
    void add(const SetSizes::Size& size, std::int64_t count) {
        total_ += size.bytes * static_cast<Bytes>(count);
        for (const int asset : size.assets) {
            const std::int64_t before = std::exchange(users_[asset], users_[asset] + count);
            total_ += (before == 0 ? sizes_->ofAsset(asset) : 0) - (users_[asset] == 0 ? sizes_->ofAsset(asset) : 0);
        }
    }
    void exchange(Bytes removed, Bytes added) { total_ += added - removed; }
    void clear() {
        total_ = 0;
        std::ranges::fill(users_, 0);
    }

private:
    const SetSizes* sizes_;
    std::vector<std::int64_t> users_;
    Bytes total_ = 0;
};

} // namespace farfield::detail
