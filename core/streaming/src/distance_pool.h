#pragma once

#include "pool.h"

namespace farfield::detail {

/// Keeps the sets that are near a tracked player. The others are marked, and unloaded by the next sweep. Marks are
/// stored as a mask for each tile, so that a player's move touches no set.
class DistancePool final : public Pool {
public:
    DistancePool(const PoolDefinition& definition, const BlockGrid& blocks, Time now);

    bool offer(const PoolItem& item, Bytes bytes) override;
    void restore(const PoolItem& item) override;
    void trim(Time now, std::vector<SetId>& unload) override;
    void movePlayer(const std::optional<EndlessCell>& fromCell, const std::optional<EndlessCell>& toCell) override;
    std::optional<Time> nextSweep() const override;

private:
    struct MarkedEntry {
        std::uint64_t order = 0;
        Index entry = none;

        bool operator>(const MarkedEntry& other) const { return order > other.order; }
    };

    /// The oldest marked set, or else the oldest.
    Index victim() override;
    SetId remove(Index index) override;
    PoolItem itemOf(Index entry) const override;

    Mask marked(Index tile) const { return contents.tile(tile).occupied & outOfRange_[tile]; }
    bool isMarked(Index entry) const;
    Index tileFor(const GridCell& cell);
    void setOutOfRange(Index tile, Mask cells);
    void addMarks(Index tile, Mask cells);
    void pushMarked(Index tile, Mask cells, std::vector<MarkedEntry>& heap) const;
    void sweep(std::vector<SetId>& unload);
    void scheduleSweep(Time now);

    PoolRange range_;
    Time interval_;
    std::optional<std::int64_t> capacity_;
    Time nextSweep_{0};

    /// For each tile of the contents, the cells that no tracked player is near.
    std::vector<Mask> outOfRange_;
    /// The tiles that have had a marked set since the last sweep. They are pinned until the next.
    std::vector<Index> markedTiles_;
    std::int64_t markedCells_ = 0;
    /// A heap of the marked sets, oldest on top, with some stale entries. It is built when a victim is first needed.
    std::optional<std::vector<MarkedEntry>> markedByAge_;
    std::vector<Index> swept_;
};

} // namespace farfield::detail
