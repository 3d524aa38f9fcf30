#pragma once

#include "need_queue.h"
#include "players.h"
#include "tile_edges.h"
#include "trial_layout.h"

namespace farfield::detail {

/// Shares out a hard budget: decides what each claim and preload counts for, so that what is wanted fits. The result
/// depends only on the claims and the players' anchors, never on what is loaded, which is why a still world comes to
/// rest. Keeping within the budget on the way there is the scheduler's job.
class Grants {
public:
    Grants(WorldState& state, const Players& players)
        : state_(state), players_(players), sizes_(state), layout_(state, sizes_) {}

    /// Call it before the resolver, which reads the result from the tiles' extras. Without a hard budget it grants
    /// everything. Returns true if it has shared the budget out again.
    bool update(Time now);
    /// When it will catch up with the moves that it has put off.
    std::optional<Time> due() const { return behind_ ? std::optional(notBefore_) : std::nullopt; }

    SetSizes& sizes() { return sizes_; }
    /// The cells, blocks and preloads that got less than was asked for.
    std::int64_t degradedCount() const { return degradedCount_; }
    std::vector<DegradedCell> degradedCells() const;
    std::vector<BudgetShare> gaveWayTo(int grouping, const EndlessCell& cell);

private:
    /// The claims on one cell or block at one LOD.
    struct Request {
        Index part = none;
        std::uint8_t slot = 0;
        std::uint8_t asked = 0;
        /// 0 if it counts for nothing.
        std::uint8_t granted = 0;
        std::uint8_t lodCount = 0;
        /// True if it has a cell to itself, without spans, so that its size is its own.
        bool alone = false;
        /// Its grouping's plain sizes if it is alone and there are any, which saves looking them up.
        const Bytes* sizes = nullptr;
    };
    using Needs = std::array<Need, tileCells>;

    bool stillFits();
    bool groundWaits() const;
    void keepGrants();
    void listPlainSizes();
    void shareOut();
    void listRequests(Index index);
    void measure(const TrialLayout::Part& part, const TileEdges& edges, int lod, Mask cells, Needs& needs) const;
    void grant(Request& request, int lod);
    void degradeUntilItFits();
    void giveWay(Request& request);
    void giveBack(Request& request);
    void publish();
    void grantPreloads(const TrialLayout::Part& part, bool refuseAll);
    /// `nullopt` unless the request is the best on its cell, and that has less than it asks for.
    std::optional<DegradedCell> degradedCell(const Request& request) const;
    bool isDegraded(const Request& request) const;

    WorldState& state_;
    const Players& players_;
    SetSizes sizes_;
    TrialLayout layout_;
    Bytes budget_ = 0;
    /// Both are empty while everything fits. `order_` has the neediest request first.
    std::vector<Request> requests_;
    std::vector<QueueEntry> order_;
    std::int64_t degradedCount_ = 0;
    /// By grouping: each LOD's size from index 1 on, or nothing unless all the LOD's sets are alike and have no assets.
    std::vector<std::vector<Bytes>> plainSizes_;
    Time notBefore_{0};
    bool behind_ = false;
};

} // namespace farfield::detail
