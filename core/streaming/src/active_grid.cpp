#include "active_grid.h"

#include "key_cell.h"

namespace farfield::detail {
namespace {

/// The numbers of a cell's block. A cell beyond the end of an axis is not in the last block, which is cut short.
EndlessCell blockUnder(const Grid& grid, const EndlessCell& cell, int span) {
    EndlessCell block = blockOf(cell, span);
    for (int dimension = 0; span > 1 && dimension < 3; ++dimension) {
        const Axis& axis = grid.axis(dimension);
        block[dimension] += !axis.endless() && cell[dimension] > axis.count() ? 1 : 0;
    }
    return block;
}

} // namespace

void ActiveGrid::setBlueprint(WorldState& state, std::optional<int> blueprint) {
    hasCushionState_ = hasCushionState_ && blueprint == blueprint_;
    blueprint_ = blueprint;
    generator_ = nullptr;
    if (blueprint) {
        const Blueprint& definition = state.world.blueprints[*blueprint];
        generator_ = &state[grouping_].generator(definition, state.rangeScale);
        coarser_.resize(state[grouping_].cells.tiers().size() - 1);
        lastBlueprint_ = *blueprint;
        cushion_ = definition.cushion;
        lookAhead_ = toSeconds(definition.lookAhead);
        if (!definition.view) {
            view_.reset();
            return;
        }
        if (view_ == nullptr) {
            view_ = std::make_unique<View>();
        }
        view_->behind = &state[grouping_].generator(definition, state.rangeScale, definition.view->behind);
        view_->angle = definition.view->angle;
        view_->tiers.resize(tierCount());
    }
}

void ActiveGrid::migrate(WorldState& state, int grouping, int blueprint, bool keepCushionState) {
    grouping_ = grouping;
    blueprint_ = blueprint;
    hasCushionState_ = hasCushionState_ && keepCushionState;
    setBlueprint(state, blueprint);
    for (int tier = 0; tier < tierCount(); ++tier) {
        TierClaims& claims = claimsIn(tier);
        claims = {.lodsBeforeMigration = std::move(placed_ ? claims.claimed : claims.lodsBeforeMigration)};
        if (view_ != nullptr) {
            view_->tiers[tier].behindCells.clear();
        }
    }
    placed_ = false;
}

bool ActiveGrid::follow(WorldState& state, const Owner& owner, const Pose& pose) {
    GroupingState& grouping = state[grouping_];
    const EndlessCell cell = grouping.grid.cellAt(pose.position);
    const bool moved = !std::exchange(reportedCell_, true) || cell != cell_;
    const int enteredTiers = moved || !placed_ ? setCurrentCell(grouping, owner, cell) : 0;
    if (std::exchange(teleported_, false)) {
        grouping.teleported = grouping.cells.hasSpans();
    }

    const Segment segment = lookAheadSegment(grouping.grid, pose.position, pose.velocity);
    if (view_ != nullptr) [[unlikely]] {
        followView(grouping, owner, segment, pose.coneHeading, enteredTiers > 0);
    } else if (generator_->ranges.empty()) {
        followStencil(grouping, owner, segment, enteredTiers > 0);
    } else {
        followRanges(grouping, owner, segment, enteredTiers);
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

bool ActiveGrid::wouldChange(const WorldState& state, const Pose& pose) const {
    const Grid& grid = state[grouping_].grid;
    const Vec3& position = pose.position;
    if (!blueprint_ || !placed_ || !hasCushionState_) {
        return true;
    }
    const Segment segment = lookAheadSegment(grid, position, pose.velocity);
    if (view_ != nullptr && viewWouldChange(grid, segment, pose.coneHeading)) {
        return true;
    }
    // A tight budget goes by the player's cell and key cell, also where they change no claim.
    if (state.hasHardBudget() &&
        std::ranges::any_of(state.groupings, [](const auto& each) { return each->cells.degraded; }) &&
        (grid.cellAt(position) != cell_ || followKey(grid, keyCell_, cell_, position, cushion_) != keyCell_)) {
        return true;
    }
    if (!generator_->ranges.empty()) {
        bool changes = false;
        for (int tier = 0; tier < tierCount() && !changes; ++tier) {
            changes = generator_->ranges[tier].wouldChange(segment, grid.cellAt(position), claimsIn(tier).rangeCells);
        }
        return changes;
    }
    if (followKey(grid, keyCell_, grid.cellAt(position), position, cushion_) != keyCell_) {
        return true;
    }
    if (lookAhead_ <= 0) {
        return false;
    }
    std::vector<EndlessCell> keys;
    traceKeys(grid, keyCell_, segment.from, segment.to, cushion_, generator_->longestSweep, keys);
    return keys != sweptKeys_;
}

void ActiveGrid::prefetch(const WorldState& state, int depth) const {
    constexpr std::size_t maxMasks = 32;
    const Pattern& claimed = finest_.claimed;
    if (depth == 0) {
        prefetchBytes(this, sizeof(*this));
    } else if (generator_ != nullptr && !generator_->ranges.empty()) { // most of its moves change no claim
        prefetchRanges(depth);
    } else if (depth == 1) {
        prefetchBytes(claimed.data(), std::min(claimed.size(), maxMasks) * sizeof(TileMask));
    } else {
        const CellTable& cells = state[grouping_].cells;
        for (const TileMask& mask : std::span(claimed).first(std::min(claimed.size(), maxMasks))) {
            const Tile& tile = cells[mask.tile];
            depth == 2 ? tile.prefetchSummary() : prefetchBytes(tile.claims.begin(), cacheLine);
        }
    }
}

void ActiveGrid::prefetchRanges(int depth) const {
    constexpr int likelyTiers = 3;
    for (int tier = 0; tier < std::min(tierCount(), likelyTiers); ++tier) {
        const TierClaims& claims = claimsIn(tier);
        if (depth == 1) {
            prefetchBytes(&claims, sizeof(claims));
        } else if (depth == 2) {
            prefetchBytes(claims.rangeCells.data(), claims.rangeCells.size() * sizeof(RangeCells));
            prefetchBytes(claims.claimed.data(), 2 * cacheLine);
        } else if (!claims.rangeCells.empty()) {
            prefetchBytes(claims.rangeCells.front().blocks.data(), 3 * cacheLine);
        }
    }
}

void ActiveGrid::removeClaims(WorldState& state, Index player) {
    const Owner owner{OwnerKind::player, player};
    setCurrentCell(state[grouping_], owner, std::nullopt);
    for (int tier = 0; tier < tierCount(); ++tier) {
        state[grouping_].cells.replace(owner, tier, claimsIn(tier).claimed, {});
    }
}

int ActiveGrid::setCurrentCell(GroupingState& grouping, const Owner& owner, const std::optional<EndlessCell>& cell) {
    CellTable& cells = grouping.cells;
    int tier = 0;
    for (; tier < tierCount(); ++tier) {
        const int span = cells.tiers()[tier].span;
        const EndlessCell from = blockUnder(grouping.grid, cell_, span);
        const EndlessCell to = blockUnder(grouping.grid, cell.value_or(cell_), span);
        if (placed_ && cell && from == to) {
            break;
        }
        Index& tile = claimsIn(tier).currentTile;
        Index& claim = claimsIn(tier).urgentClaim;
        const bool sameTile = placed_ && cell && tileOf(from) == tileOf(to);
        if (!sameTile) {
            if (tile != none) {
                cells.setClaim(tile, owner, urgentLevel, claim, 0);
            }
            tile = cell ? cells.acquire(tier, tileOf(to)) : none;
        }
        if (tile != none) {
            cells.setClaim(tile, owner, urgentLevel, claim, bit(slotOf(to)));
        }
    }
    if (tracked_) {
        grouping.forEachPool([&](Pool& pool) { pool.movePlayer(placed_ ? std::optional(cell_) : std::nullopt, cell); });
    }
    placed_ = cell.has_value();
    cell_ = cell.value_or(cell_);
    return tier;
}

bool ActiveGrid::followKeys(const Grid& grid, const Segment& segment) {
    const EndlessCell key =
        hasCushionState_ && cushion_ > 0 ? followKey(grid, keyCell_, cell_, segment.from, cushion_) : cell_;
    bool changed = !hasCushionState_ || key != keyCell_;
    keyCell_ = key;
    if (lookAhead_ > 0 && generator_->ranges.empty()) {
        traceKeys(grid, key, segment.from, segment.to, cushion_, generator_->longestSweep, nextKeys_);
        if (nextKeys_ != sweptKeys_) {
            sweptKeys_ = nextKeys_;
            changed = true;
        }
    }
    return changed;
}

// Entering a cell claims the pattern again even if it is the same, which refreshes the order of its loads.
void ActiveGrid::followStencil(GroupingState& grouping, const Owner& owner, const Segment& segment, bool entered) {
    const bool changed = followKeys(grouping.grid, segment) || entered;
    for (int tier = 0; changed && tier < tierCount(); ++tier) {
        const OffsetPattern pattern = generator_->stencils[tier].around(stencilKeys());
        grouping.cells.replace(owner, tier, claimsIn(tier).claimed, pattern.masks, pattern.offset);
        claimsIn(tier).lodsBeforeMigration.clear();
    }
}

void ActiveGrid::followRanges(GroupingState& grouping, const Owner& owner, const Segment& segment, int enteredTiers) {
    const int forced = hasCushionState_ && segment.from == segment.to ? enteredTiers : tierCount();
    int tier = 0;
    for (; tier < tierCount() && (tier < forced || !contains(claimsIn(tier).idle, segment.from)); ++tier) {
        RangePattern& ranges = generator_->ranges[tier];
        TierClaims& claims = claimsIn(tier);
        if (!hasCushionState_) {
            for (RangeCells& cells : claims.rangeCells) {
                cells.forget();
            }
        }
        if (ranges.follow(segment, cell_, claims.rangeCells) || tier < enteredTiers || !hasCushionState_) {
            const std::span<const TileMask> last =
                claims.lodsBeforeMigration.empty() ? claims.claimed : claims.lodsBeforeMigration;
            grouping.cells.replace(owner, tier, claims.claimed,
                                   ranges.patternOf(claims.rangeCells, hasCushionState_ ? last : last.first(0)));
            claims.lodsBeforeMigration.clear();
        }
    }
    Bounds idle = tier < tierCount() ? claimsIn(tier).idle : everywhere;
    while (--tier >= 0) {
        for (const RangeCells& cells : claimsIn(tier).rangeCells) {
            idle = intersection(idle, cells.idle);
        }
        claimsIn(tier).idle = idle;
    }
    keyCell_ =
        hasCushionState_ && cushion_ > 0 ? followKey(grouping.grid, keyCell_, cell_, segment.from, cushion_) : cell_;
}

void ActiveGrid::limitIdleBounds(const WorldState& state, Bounds& idleBounds) const {
    if (lookAhead_ > 0) {
        idleBounds.max = idleBounds.min; // any move can matter
        return;
    }
    if (!generator_->ranges.empty()) {
        idleBounds = intersection(idleBounds, finest_.idle);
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

PlayerPattern ActiveGrid::pattern(const WorldState& state) const {
    PlayerPattern pattern{grouping_, cell_,
                          state.world.blueprints[lastBlueprint_].ranges.empty() ? std::optional(keyCell_)
                                                                                : std::nullopt,
                          cushion_, tracked_};
    pattern.coneHeading = view_ != nullptr ? std::optional(view_->heading) : std::nullopt;
    pattern.blueprint = lastBlueprint_;
    for (int tier = 0; tier < tierCount(); ++tier) {
        appendBoxes(pattern.blocks, state[grouping_].cells.blocks(tier), claimsIn(tier).claimed);
    }
    return pattern;
}

void ActiveGrid::addGround(const WorldState& state, Ground& ground) const {
    const CellTable& cells = state[grouping_].cells;
    // Until a switch has swapped, the player stands on what is going off.
    if (cells.phase() == Phase::off || cells.phase() == Phase::arriving || finest_.currentTile == none ||
        (cells[finest_.currentTile].content & bit(slotOf(cell_))) == 0) {
        return;
    }
    int asked = 0;
    int shown = 0;
    bool failed = false;
    for (int tier = 0; tier < tierCount(); ++tier) {
        const Pattern& claimed = claimsIn(tier).claimed;
        const Tile& tile = cells[claimsIn(tier).currentTile];
        const int slot = slotOf(blockOf(cell_, tile.span));
        for (auto mask = std::ranges::lower_bound(claimed, tile.key, {}, &TileMask::key);
             asked == 0 && mask != claimed.end() && mask->key == tile.key; ++mask) {
            asked = (mask->cells & bit(slot)) != 0 ? mask->level : 0;
        }
        shown = std::max<int>(shown, tile.shownLod[slot]);
        failed = failed || ((tile.failed | tile.stalled) & bit(slot)) != 0;
    }
    if (asked != 0) {
        ground.blank = ground.blank || shown == 0;
        ground.coarse = ground.coarse || shown > asked;
        ground.failed = ground.failed || failed;
        ground.refused = ground.refused || (shown == 0 && cells.hasUsers() && !groundIsComing(cells));
    }
}

bool ActiveGrid::groundIsComing(const CellTable& cells) const {
    bool coming = false;
    for (int tier = 0; tier < tierCount(); ++tier) {
        const Tile& tile = cells[claimsIn(tier).currentTile];
        coming = coming || (tile.wanted.cells & ~tile.noRoom & bit(slotOf(blockOf(cell_, tile.span)))) != 0;
    }
    return coming;
}

std::optional<SavedCushion> ActiveGrid::saveCushion(const WorldState& state) const {
    if (!blueprint_ || !hasCushionState_) {
        return std::nullopt;
    }
    const GroupingState& grouping = state[grouping_];
    SavedCushion saved{grouping.definition.name, state.world.blueprints[*blueprint_].name, keyCell_,
                       grouping.grid.bounds(keyCell_)};
    for (int tier = 0; tier < tierCount(); ++tier) {
        SavedCushion::Tier& kept = saved.tiers.emplace_back();
        kept.span = grouping.cells.tiers()[tier].span;
        if (!generator_->ranges.empty() && cushion_ > 0) {
            const TierClaims& claims = claimsIn(tier);
            kept.lods = view_ != nullptr ? view_->tiers[tier].full
                        : placed_        ? claims.claimed
                                         : claims.lodsBeforeMigration;
            kept.lodsBehind = view_ != nullptr ? view_->tiers[tier].behind : Pattern();
        }
    }
    return saved;
}

void ActiveGrid::restoreCushion(const WorldState& state, const SavedCushion& saved) {
    const GroupingState& grouping = state[grouping_];
    if (!blueprint_ || state.world.blueprints[*blueprint_].name != saved.blueprint ||
        (grouping.grid.dimensions() == 2 && saved.keyCell.layer != 1) ||
        grouping.grid.bounds(saved.keyCell) != saved.keyBounds ||
        !std::ranges::equal(saved.tiers, grouping.cells.tiers(), {}, &SavedCushion::Tier::span, &Tier::span)) {
        return;
    }
    hasCushionState_ = true;
    keyCell_ = saved.keyCell;
    for (int tier = 0; tier < tierCount(); ++tier) {
        if (view_ != nullptr) {
            view_->tiers[tier] = {saved.tiers[tier].lods, saved.tiers[tier].lodsBehind};
        } else {
            claimsIn(tier).lodsBeforeMigration = saved.tiers[tier].lods;
        }
    }
}

} // namespace farfield::detail
