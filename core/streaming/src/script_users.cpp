#include "script_users.h"

#include "farfield/world/text.h"

namespace farfield::detail {

bool ScriptUserCounts::change(const WorldState& state, ScriptUsers users, int sign) {
    const CellBlock allowed{{-limits::index, -limits::index, -limits::index},
                            {limits::index, limits::index, limits::index}};
    if (!state.hasGrouping(users.grouping) || !state[users.grouping].hasLod(users.lod) || users.count < 0 ||
        users.priority < -limits::priority || users.priority > limits::priority || !allowed.contains(users.cells.min) ||
        !allowed.contains(users.cells.max)) {
        return false;
    }
    const int span = state[users.grouping].catalog.span(users.lod);
    const double cellsPerBlock =
        std::min(users.cells.cellCount(), std::pow(span, state[users.grouping].grid.dimensions()));
    if (CellBlock{blockOf(users.cells.min, span), blockOf(users.cells.max, span)}.cellCount() >
            limits::cellsPerPattern ||
        cellsPerBlock * users.count > limits::usersPerBlock) {
        return false;
    }
    users.count *= sign;
    changes_.push_back(users);
    return true;
}

void ScriptUserCounts::removeAll() {
    changes_.clear();
    clearing_ = true;
}

Mask ScriptUserCounts::spreadRemovals(TileCounts& byPriority) {
    Mask unbalanced = 0;
    for (int slot = 0; slot < tileCells; ++slot) {
        std::int64_t excess = 0;
        for (auto& [priority, counts] : byPriority) {
            excess += std::max<std::int64_t>(-counts.users[slot], 0);
            counts.users[slot] = std::max<std::int64_t>(counts.users[slot], 0);
        }
        for (auto& [priority, counts] : byPriority) {
            const std::int64_t removed = std::min(excess, counts.users[slot]);
            counts.users[slot] -= removed;
            excess -= removed;
        }
        unbalanced |= excess > 0 ? bit(slot) : 0;
    }
    return unbalanced;
}

void ScriptUserCounts::claim(CellTable& cells, Index tile, int lod, TileCounts& byPriority) {
    for (auto& [priority, counts] : byPriority) {
        Mask used = 0;
        for (int slot = 0; slot < tileCells; ++slot) {
            used |= counts.users[slot] > 0 ? bit(slot) : 0;
        }
        cells.setClaim(tile, {OwnerKind::script, 0, priority}, static_cast<Level>(lod), counts.claim, used);
    }
    std::erase_if(byPriority, [](const auto& entry) { return entry.second.claim == none; });
}

void ScriptUserCounts::clearCounts() {
    clearing_ = false;
    for (auto& [key, byPriority] : tiles_) {
        touched_.push_back(key);
        for (auto& [priority, counts] : byPriority) {
            counts.users = {};
        }
    }
}

void ScriptUserCounts::updateClaims(WorldState& state, EventBuffer& output) {
    if (clearing_) {
        clearCounts();
    }
    for (const ScriptUsers& users : changes_) {
        const BlockGrid blocks(state[users.grouping].grid, state[users.grouping].catalog.span(users.lod));
        const auto cellsIn = [&](const EndlessCell& block) {
            return blocks.span() == 1
                       ? 1
                       : static_cast<std::int64_t>(blocks.cellsOf(block).within(users.cells).cellCount());
        };
        forEachTile(blocks.blocksOf(users.cells), [&](const TileKey& tile, Mask cells) {
            Counts& counts = tiles_[touched_.emplace_back(Key{users.grouping, users.lod, tile})][users.priority];
            forEachSlot(cells, [&](int slot) { counts.users[slot] += users.count * cellsIn(cellOf(tile, slot)); });
        });
    }
    changes_.clear();
    std::sort(touched_.begin(), touched_.end());
    touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());

    Warning warning{WarningCode::unbalancedUsers};
    std::int64_t unbalancedCells = 0;
    for (const Key& key : touched_) {
        GroupingState& grouping = state[key.grouping];
        TileCounts& byPriority = tiles_[key];
        const Index tile = grouping.cells.acquire(grouping.cells.tierOfLod(key.lod), key.tile);
        if (tile != none) {
            const Mask unbalanced = spreadRemovals(byPriority) & grouping.cells[tile].content;
            if (unbalanced != 0 && unbalancedCells == 0) {
                const EndlessCell cell = grouping.cells[tile].lowestCell(std::countr_zero(unbalanced));
                warning = {WarningCode::unbalancedUsers, {}, key.grouping, key.lod, cell, grouping.grid.gridCell(cell)};
            }
            unbalancedCells += std::popcount(unbalanced);
            claim(grouping.cells, tile, key.lod, byPriority);
        }
        if (tile == none || byPriority.empty()) {
            tiles_.erase(key);
        }
    }
    touched_.clear();

    if (unbalancedCells > 0) {
        warning.message =
            text::join("scripts removed more users than they had added at LOD ", warning.lod, " of ",
                       text::quote(state[warning.grouping].definition.name), ", ", text::cell(warning.cell),
                       unbalancedCells > 1 ? text::join(", and at ", unbalancedCells - 1, " more") : "");
        output.warnings.push_back(std::move(warning));
    }
}

void ScriptUserCounts::migrate(const Redefinition& edit) {
    // Counts are kept by block, so they cannot follow another span.
    const auto newIndexOf = [&edit](int oldGrouping, int lod) {
        const std::optional<int> grouping = edit.grouping(oldGrouping);
        const bool kept = grouping && edit.after[*grouping].hasLod(lod) &&
                          edit.after[*grouping].catalog.span(lod) == edit.before[oldGrouping].catalog.span(lod);
        return kept ? grouping : std::nullopt;
    };
    touched_.clear(); // an earlier migration may have left keys of the old world
    for (auto& [key, byPriority] : std::exchange(tiles_, {})) {
        if (const std::optional<int> grouping = newIndexOf(key.grouping, key.lod)) {
            const BlockGrid blocks(edit.after[*grouping].grid, edit.after[*grouping].catalog.span(key.lod));
            const CellBlock inside =
                blocks.blocksOf(blocks.cellsOf(CellBlock{cellOf(key.tile, 0), cellOf(key.tile, tileCells - 1)}));
            const Mask outside = inside.empty() ? ~Mask{0} : ~maskOf(inside, key.tile);
            for (auto& entry : byPriority) {
                Counts& counts = entry.second;
                counts.claim = none;
                forEachSlot(outside, [&counts](int slot) { counts.users[slot] = 0; });
            }
            tiles_.emplace(touched_.emplace_back(Key{*grouping, key.lod, key.tile}), std::move(byPriority));
        }
    }
    for (ScriptUsers users : std::exchange(changes_, {})) {
        if (const std::optional<int> grouping = newIndexOf(users.grouping, users.lod)) {
            users.grouping = *grouping;
            changes_.push_back(users);
        }
    }
}

std::vector<SavedScripts> ScriptUserCounts::save(const WorldState& state) const {
    std::map<std::pair<int, int>, SavedScripts> byLod;
    for (const auto& [key, byPriority] : tiles_) {
        for (const auto& [priority, counts] : byPriority) {
            for (int slot = 0; slot < tileCells && !clearing_; ++slot) {
                if (counts.users[slot] > 0) {
                    byLod[{key.grouping, key.lod}].blocks.push_back(
                        {cellOf(key.tile, slot), priority, counts.users[slot]});
                }
            }
        }
    }
    for (const ScriptUsers& users : changes_) {
        byLod[{users.grouping, users.lod}].changes.push_back({users.cells, users.priority, users.count});
    }
    std::vector<SavedScripts> result;
    for (auto& [key, saved] : byLod) {
        saved.grouping = state[key.first].definition.name;
        saved.lod = key.second;
        saved.span = state[key.first].catalog.span(key.second);
        result.push_back(std::move(saved));
    }
    return result;
}

void ScriptUserCounts::restore(const WorldState& state, const std::vector<SavedScripts>& saved,
                               std::vector<std::string>& skipped) {
    changes_.clear();
    clearCounts();
    for (const SavedScripts& scripts : saved) {
        const int grouping = state.groupingNames.find(scripts.grouping).value_or(removedGrouping);
        if (!state.hasLod(grouping, scripts.lod) || state[grouping].catalog.span(scripts.lod) != scripts.span) {
            skipped.push_back(
                text::join("the script users at LOD ", scripts.lod, " of ", text::quote(scripts.grouping),
                           " are left out: there is no such ",
                           state.hasGrouping(grouping) ? text::join("LOD with a span of ", scripts.span) : "grouping"));
            continue;
        }
        for (const auto& [numbers, priority, users] : scripts.blocks) {
            const Key& key = touched_.emplace_back(Key{grouping, scripts.lod, tileOf(numbers)});
            tiles_[key][priority].users[slotOf(numbers)] = users;
        }
        for (const auto& [cells, priority, count] : scripts.changes) {
            change(state, {grouping, scripts.lod, cells, std::abs(std::max(count, -INT32_MAX)), priority},
                   count < 0 ? -1 : 1);
        }
    }
}

std::int64_t ScriptUserCounts::count(int grouping, int lod, int priority, const Tile& tile, int slot) const {
    return tiles_.at({grouping, lod, tile.key}).at(priority).users[slot];
}

} // namespace farfield::detail
