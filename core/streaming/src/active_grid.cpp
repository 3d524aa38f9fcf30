#include "active_grid.h"

#include "key_cell.h"

namespace farfield::detail {

void ActiveGrid::setBlueprint(WorldState& state, std::optional<int> blueprint) {
    hasCushionState_ = hasCushionState_ && blueprint == blueprint_;
    blueprint_ = blueprint;
    if (blueprint) {
        const Blueprint& definition = state.world.blueprints[*blueprint];
        generator_ = &state[grouping_].generator(definition);
        cushion_ = definition.cushion;
        lookAhead_ = toSeconds(definition.lookAhead);
    }
}

void ActiveGrid::migrate(WorldState& state, int grouping, int blueprint, bool keepCushionState) {
    grouping_ = grouping;
    blueprint_ = blueprint;
    hasCushionState_ = hasCushionState_ && keepCushionState;
    setBlueprint(state, blueprint);
    if (placed_) {
        lodsBeforeMigration_ = std::exchange(claimed_, {});
    }
    rangeCells_.clear();
    placed_ = false;
    currentTile_ = none;
}

bool ActiveGrid::follow(WorldState& state, Index player, const Vec3& position, const Vec3& velocity) {
    GroupingState& grouping = state[grouping_];
    const Owner owner{OwnerKind::player, player};
    const EndlessCell cell = grouping.grid.cellAt(position);
    const bool moved = !std::exchange(reportedCell_, true) || cell != cell_;
    const bool entered = moved || !placed_;
    if (entered) {
        setCurrentCell(grouping, owner, cell);
    }

    const Segment segment = lookAheadSegment(grouping.grid, position, velocity);
    if (auto* stencil = std::get_if<Stencil>(generator_)) {
        followStencil(grouping, owner, *stencil, segment, entered);
    } else {
        followRanges(grouping, owner, std::get<RangePattern>(*generator_), segment, entered);
    }
    hasCushionState_ = true;
    return moved;
}

Segment ActiveGrid::lookAheadSegment(const Grid& grid, const Vec3& position, const Vec3& velocity) const {
    if (lookAhead_ <= 0 || !limits::allows(velocity)) {
        return {position, position};
    }
    Vec3 ahead; // only along the grid's axes
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const int component = grid.component(dimension);
        ahead[component] = velocity[component] * lookAhead_;
    }
    return {position, position + (limits::allows(ahead) ? ahead : ahead * (limits::position / length(ahead)))};
}

bool ActiveGrid::wouldChange(const WorldState& state, const Vec3& position, const Vec3& velocity) const {
    const Grid& grid = state[grouping_].grid;
    if (!blueprint_ || !placed_ || !hasCushionState_) {
        return true;
    }
    const Segment segment = lookAheadSegment(grid, position, velocity);
    if (const auto* ranges = std::get_if<RangePattern>(generator_)) {
        return ranges->wouldChange(segment, rangeCells_);
    }
    if (followKey(grid, keyCell_, grid.cellAt(position), position, cushion_) != keyCell_) {
        return true;
    }
    if (lookAhead_ <= 0) {
        return false;
    }
    std::vector<EndlessCell> keys;
    traceKeys(grid, keyCell_, segment.from, segment.to, cushion_, std::get<Stencil>(*generator_).longestSweep(), keys);
    return keys != sweptKeys_;
}

void ActiveGrid::prefetch(const WorldState& state, int depth) const {
    constexpr std::size_t maxMasks = 32;
    if (depth == 0) {
        prefetchBytes(this, sizeof(*this));
    } else if (depth == 1) {
        prefetchBytes(claimed_.data(), std::min(claimed_.size(), maxMasks) * sizeof(TileMask));
    } else {
        const CellTable& cells = state[grouping_].cells;
        for (const TileMask& mask : std::span(claimed_).first(std::min(claimed_.size(), maxMasks))) {
            const Tile& tile = cells[mask.tile];
            depth == 2 ? tile.prefetchSummary() : prefetchBytes(tile.claims.data(), cacheLine);
        }
    }
}

void ActiveGrid::removeClaims(WorldState& state, Index player) {
    const Owner owner{OwnerKind::player, player};
    setCurrentCell(state[grouping_], owner, std::nullopt);
    state[grouping_].cells.replace(owner, claimed_, {});
}

void ActiveGrid::setCurrentCell(GroupingState& grouping, const Owner& owner, const std::optional<EndlessCell>& cell) {
    const bool sameTile = placed_ && cell && tileOf(*cell) == tileOf(cell_);
    const Mask before = bit(slotOf(cell_));
    if (!sameTile) {
        if (currentTile_ != none) {
            grouping.cells.setClaim(currentTile_, owner, urgentLevel, before, 0);
        }
        currentTile_ = cell ? grouping.cells.acquire(tileOf(*cell)) : none;
    }
    if (cell && currentTile_ != none) {
        grouping.cells.setClaim(currentTile_, owner, urgentLevel, sameTile ? before : 0, bit(slotOf(*cell)));
    }
    if (tracked_) {
        grouping.forEachPool([&](Pool& pool) { pool.movePlayer(placed_ ? std::optional(cell_) : std::nullopt, cell); });
    }
    placed_ = cell.has_value();
    cell_ = cell.value_or(cell_);
}

// Entering a cell claims the pattern again even if it is the same, which refreshes the order of its loads.
void ActiveGrid::followStencil(GroupingState& grouping, const Owner& owner, Stencil& stencil, const Segment& segment,
                               bool entered) {
    const EndlessCell key =
        hasCushionState_ && cushion_ > 0 ? followKey(grouping.grid, keyCell_, cell_, segment.from, cushion_) : cell_;
    bool changed = entered || !hasCushionState_ || key != keyCell_;
    keyCell_ = key;
    std::span<const EndlessCell> keys(&keyCell_, 1);
    if (lookAhead_ > 0) {
        traceKeys(grouping.grid, key, segment.from, segment.to, cushion_, stencil.longestSweep(), nextKeys_);
        if (nextKeys_ != sweptKeys_) {
            sweptKeys_ = nextKeys_;
            changed = true;
        }
        keys = sweptKeys_;
    }
    if (changed) {
        const OffsetPattern pattern = stencil.around(keys);
        grouping.cells.replace(owner, claimed_, pattern.masks, pattern.offset);
    }
    lodsBeforeMigration_.clear();
}

void ActiveGrid::followRanges(GroupingState& grouping, const Owner& owner, RangePattern& ranges, const Segment& segment,
                              bool entered) {
    if (!hasCushionState_) {
        rangeCells_.clear();
    }
    if (ranges.follow(segment, rangeCells_) || entered || !hasCushionState_) {
        const std::span<const TileMask> last = lodsBeforeMigration_.empty() ? claimed_ : lodsBeforeMigration_;
        grouping.cells.replace(owner, claimed_, ranges.patternOf(rangeCells_, hasCushionState_ ? last : last.first(0)));
        lodsBeforeMigration_.clear();
    }
    keyCell_ = cell_;
}

void ActiveGrid::limitIdleBounds(const WorldState& state, Bounds& idleBounds) const {
    if (lookAhead_ > 0 || std::holds_alternative<RangePattern>(*generator_)) {
        idleBounds.max = idleBounds.min; // any move can matter
        return;
    }
    const Grid& grid = state[grouping_].grid;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        double& lower = idleBounds.min[grid.component(dimension)];
        double& upper = idleBounds.max[grid.component(dimension)];
        lower = std::max({lower, axis.lowerEdge(cell_[dimension]), axis.lowerEdge(keyCell_[dimension]) - cushion_});
        upper =
            std::min({upper, axis.lowerEdge(cell_[dimension] + 1), axis.lowerEdge(keyCell_[dimension] + 1) + cushion_});
    }
}

PlayerPattern ActiveGrid::pattern() const {
    const std::optional<EndlessCell> key =
        std::holds_alternative<Stencil>(*generator_) ? std::optional(keyCell_) : std::nullopt;
    return {grouping_, cell_, key, cushion_, tracked_, blocksOf(claimed_)};
}

void ActiveGrid::addGround(const WorldState& state, Ground& ground) const {
    const TileKey key = tileOf(cell_);
    const int slot = slotOf(cell_);
    auto mask =
        std::partition_point(claimed_.begin(), claimed_.end(), [&](const TileMask& item) { return item.key < key; });
    for (; mask != claimed_.end() && mask->key == key; ++mask) {
        const Tile& tile = state[grouping_].cells[mask->tile];
        if ((mask->cells & tile.content & bit(slot)) != 0) {
            ground.blank = ground.blank || tile.shownLod[slot] == 0;
            ground.coarse = ground.coarse || tile.shownLod[slot] > mask->level;
            ground.failed = ground.failed || (tile.failed & bit(slot)) != 0;
        }
    }
}

bool ActiveGrid::ready(const WorldState& state) const {
    return placed_ && state[grouping_].cells.shows(claimed_);
}

} // namespace farfield::detail
