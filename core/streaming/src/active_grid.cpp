#include "active_grid.h"

#include "key_cell.h"

namespace farfield::detail {

void ActiveGrid::setBlueprint(Stage& stage, std::optional<int> blueprint) {
    remembers_ = remembers_ && blueprint == blueprint_;
    blueprint_ = blueprint;
    if (blueprint) {
        const Blueprint& definition = stage.world.blueprints[*blueprint];
        shaper_ = &stage[grouping_].shaper(definition);
        cushion_ = definition.cushion;
        lookAhead_ = toSeconds(definition.lookAhead);
    }
}

void ActiveGrid::migrate(Stage& stage, int grouping, int blueprint, bool remember) {
    grouping_ = grouping;
    blueprint_ = blueprint;
    remembers_ = remembers_ && remember;
    setBlueprint(stage, blueprint);
    if (placed_) {
        inherited_ = std::exchange(claimed_, {});
    }
    discs_.clear();
    placed_ = false;
    standingTile_ = none;
}

bool ActiveGrid::follow(Stage& stage, Index player, const Vec3& position, const Vec3& velocity) {
    GroupingState& state = stage[grouping_];
    const Owner owner{UserKind::player, player};
    const EndlessCell cell = state.grid.cellAt(position);
    const bool moved = !std::exchange(announced_, true) || cell != cell_;
    const bool entered = moved || !placed_;
    if (entered) {
        stand(state, owner, cell);
    }

    Way way{position, position};
    if (lookAhead_ > 0 && limits::allows(velocity)) {
        Vec3 ahead; // along the grid's axes alone
        for (int dimension = 0; dimension < state.grid.dimensions(); ++dimension) {
            const int component = state.grid.component(dimension);
            ahead[component] = velocity[component] * lookAhead_;
        }
        way.to = position + (limits::allows(ahead) ? ahead : ahead * (limits::position / length(ahead)));
    }
    if (auto* stencil = std::get_if<Stencil>(shaper_)) {
        followStencil(state, owner, *stencil, way, entered);
    } else {
        followRanges(state, owner, std::get<RangePattern>(*shaper_), way, entered);
    }
    remembers_ = true;
    return moved;
}

void ActiveGrid::prefetch(const Stage& stage, int depth) const {
    constexpr std::size_t mostPatches = 32;
    if (depth == 0) {
        prefetchBytes(this, sizeof(*this));
    } else if (depth == 1) {
        prefetchBytes(claimed_.data(), std::min(claimed_.size(), mostPatches) * sizeof(Patch));
    } else {
        const CellTable& cells = stage[grouping_].cells;
        for (const Patch& patch : std::span(claimed_).first(std::min(claimed_.size(), mostPatches))) {
            const Tile& tile = cells[patch.tile];
            depth == 2 ? tile.prefetchSummary() : prefetchBytes(tile.claims.data(), cacheLine);
        }
    }
}

void ActiveGrid::withdraw(Stage& stage, Index player) {
    const Owner owner{UserKind::player, player};
    stand(stage[grouping_], owner, std::nullopt);
    stage[grouping_].cells.replace(owner, claimed_, {});
}

void ActiveGrid::stand(GroupingState& state, const Owner& owner, const std::optional<EndlessCell>& cell) {
    const bool sameTile = placed_ && cell && tileOf(*cell) == tileOf(cell_);
    const Mask before = bit(slotOf(cell_));
    if (!sameTile) {
        if (standingTile_ != none) {
            state.cells.setClaim(standingTile_, owner, urgentLevel, before, 0);
        }
        standingTile_ = cell ? state.cells.acquire(tileOf(*cell)) : none;
    }
    if (cell && standingTile_ != none) {
        state.cells.setClaim(standingTile_, owner, urgentLevel, sameTile ? before : 0, bit(slotOf(*cell)));
    }
    if (tracked_) {
        for (Pool& pool : state.pools) {
            pool.movePlayer(placed_ ? std::optional(cell_) : std::nullopt, cell);
        }
    }
    placed_ = cell.has_value();
    cell_ = cell.value_or(cell_);
}

// Entering a cell claims the pattern again even if it is the same, which refreshes the order of its loads.
void ActiveGrid::followStencil(GroupingState& state, const Owner& owner, Stencil& stencil, const Way& way,
                               bool entered) {
    const EndlessCell key = remembers_ && cushion_ > 0 ? followKey(state.grid, key_, cell_, way.from, cushion_) : cell_;
    bool changed = entered || !remembers_ || key != key_;
    key_ = key;
    std::span<const EndlessCell> keys(&key_, 1);
    if (lookAhead_ > 0) {
        traceKeys(state.grid, key, way.from, way.to, cushion_, stencil.longestSweep(), nextKeys_);
        if (nextKeys_ != sweptKeys_) {
            sweptKeys_ = nextKeys_;
            changed = true;
        }
        keys = sweptKeys_;
    }
    if (changed) {
        const PlacedPattern pattern = stencil.around(keys);
        state.cells.replace(owner, claimed_, pattern.patches, pattern.offset);
    }
    inherited_.clear();
}

void ActiveGrid::followRanges(GroupingState& state, const Owner& owner, RangePattern& ranges, const Way& way,
                              bool entered) {
    if (!remembers_) {
        discs_.clear();
    }
    if (ranges.follow(way, discs_) || entered || !remembers_) {
        const std::span<const Patch> last = inherited_.empty() ? claimed_ : inherited_;
        state.cells.replace(owner, claimed_, ranges.patternOf(discs_, remembers_ ? last : last.first(0)));
        inherited_.clear();
    }
    key_ = cell_;
}

void ActiveGrid::narrow(const Stage& stage, Bounds& quiet) const {
    if (lookAhead_ > 0 || std::holds_alternative<RangePattern>(*shaper_)) {
        quiet.max = quiet.min; // any move can matter
        return;
    }
    const Grid& grid = stage[grouping_].grid;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        double& lower = quiet.min[grid.component(dimension)];
        double& upper = quiet.max[grid.component(dimension)];
        lower = std::max({lower, axis.lowerEdge(cell_[dimension]), axis.lowerEdge(key_[dimension]) - cushion_});
        upper = std::min({upper, axis.lowerEdge(cell_[dimension] + 1), axis.lowerEdge(key_[dimension] + 1) + cushion_});
    }
}

PlayerPattern ActiveGrid::pattern() const {
    const std::optional<EndlessCell> key =
        std::holds_alternative<Stencil>(*shaper_) ? std::optional(key_) : std::nullopt;
    return {grouping_, cell_, key, cushion_, tracked_, blocksOf(claimed_)};
}

void ActiveGrid::addGround(const Stage& stage, Ground& ground) const {
    const TileKey key = tileOf(cell_);
    const int slot = slotOf(cell_);
    auto patch =
        std::partition_point(claimed_.begin(), claimed_.end(), [&](const Patch& item) { return item.key < key; });
    for (; patch != claimed_.end() && patch->key == key; ++patch) {
        const Tile& tile = stage[grouping_].cells[patch->tile];
        if ((patch->cells & tile.content & bit(slot)) != 0) {
            ground.blank = ground.blank || tile.shownLod[slot] == 0;
            ground.coarse = ground.coarse || tile.shownLod[slot] > patch->level;
            ground.failed = ground.failed || (tile.failed & bit(slot)) != 0;
        }
    }
}

bool ActiveGrid::ready(const Stage& stage) const {
    return placed_ && stage[grouping_].cells.shows(claimed_);
}

} // namespace farfield::detail
