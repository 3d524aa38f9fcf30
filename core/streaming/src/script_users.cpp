#include "script_users.h"

#include "farfield/world/text.h"

namespace farfield::detail {

bool ScriptLedger::change(const Stage& stage, ScriptUsers users, int sign) {
    const CellBlock allowed{{-limits::index, -limits::index, -limits::index},
                            {limits::index, limits::index, limits::index}};
    if (!stage.hasGrouping(users.grouping) || !stage[users.grouping].hasLod(users.lod) || users.count < 0 ||
        users.priority < -limits::priority || users.priority > limits::priority ||
        users.cells.cellCount() > limits::cellsPerPattern || !allowed.contains(users.cells.min) ||
        !allowed.contains(users.cells.max)) {
        return false;
    }
    users.count *= sign;
    changes_.push_back(users);
    return true;
}

void ScriptLedger::removeAll() {
    changes_.clear();
    clearing_ = true;
}

Mask ScriptLedger::settleDebts(Page& page) {
    Mask unpaid = 0;
    for (int slot = 0; slot < tileCells; ++slot) {
        std::int64_t debt = 0;
        for (auto& [priority, counts] : page) {
            debt += std::max<std::int64_t>(-counts.users[slot], 0);
            counts.users[slot] = std::max<std::int64_t>(counts.users[slot], 0);
        }
        for (auto& [priority, counts] : page) {
            const std::int64_t paid = std::min(debt, counts.users[slot]);
            counts.users[slot] -= paid;
            debt -= paid;
        }
        unpaid |= debt > 0 ? bit(slot) : 0;
    }
    return unpaid;
}

void ScriptLedger::claim(CellTable& cells, Index tile, int lod, Page& page) {
    for (auto& [priority, counts] : page) {
        Mask used = 0;
        for (int slot = 0; slot < tileCells; ++slot) {
            used |= counts.users[slot] > 0 ? bit(slot) : 0;
        }
        cells.setClaim(tile, {UserKind::script, 0, priority}, static_cast<Level>(lod), counts.claimed, used);
        counts.claimed = used;
    }
    std::erase_if(page, [](const auto& entry) { return entry.second.claimed == 0; });
}

void ScriptLedger::tally(Stage& stage, Outbox& outbox) {
    if (std::exchange(clearing_, false)) {
        for (auto& [key, page] : pages_) {
            touched_.push_back(key);
            for (auto& [priority, counts] : page) {
                counts.users = {};
            }
        }
    }
    for (const ScriptUsers& users : changes_) {
        forEachTile(stage[users.grouping].grid.clip(users.cells), [&](const TileKey& tile, Mask cells) {
            Counts& counts = pages_[touched_.emplace_back(Key{users.grouping, users.lod, tile})][users.priority];
            forEachSlot(cells, [&](int slot) { counts.users[slot] += users.count; });
        });
    }
    changes_.clear();
    std::sort(touched_.begin(), touched_.end());
    touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());

    Warning warning{WarningCode::unbalancedUsers};
    std::int64_t unbalancedCells = 0;
    for (const Key& key : touched_) {
        GroupingState& state = stage[key.grouping];
        Page& page = pages_[key];
        const Index tile = state.cells.acquire(key.tile);
        if (tile != none) {
            const Mask unpaid = settleDebts(page) & state.cells[tile].content;
            if (unpaid != 0 && unbalancedCells == 0) {
                const EndlessCell cell = cellOf(key.tile, std::countr_zero(unpaid));
                warning = {WarningCode::unbalancedUsers, {}, key.grouping, key.lod, cell, state.grid.gridCell(cell)};
            }
            unbalancedCells += std::popcount(unpaid);
            claim(state.cells, tile, key.lod, page);
        }
        if (tile == none || page.empty()) {
            pages_.erase(key);
        }
    }
    touched_.clear();

    if (unbalancedCells > 0) {
        warning.message =
            text::join("scripts removed more users than they had added at LOD ", warning.lod, " of ",
                       text::quote(stage[warning.grouping].definition.name), ", ", text::cell(warning.cell),
                       unbalancedCells > 1 ? text::join(", and at ", unbalancedCells - 1, " more") : "");
        outbox.warnings.push_back(std::move(warning));
    }
}

void ScriptLedger::migrate(const Redefinition& edit) {
    const auto survivor = [&edit](int oldGrouping, int lod) {
        const std::optional<int> grouping = edit.grouping(oldGrouping);
        return grouping && edit.after[*grouping].hasLod(lod) ? grouping : std::nullopt;
    };
    for (auto& [key, page] : std::exchange(pages_, {})) {
        if (const std::optional<int> grouping = survivor(key.grouping, key.lod)) {
            for (auto& [priority, counts] : page) {
                counts.claimed = 0;
            }
            pages_.emplace(touched_.emplace_back(Key{*grouping, key.lod, key.tile}), std::move(page));
        }
    }
    for (ScriptUsers users : std::exchange(changes_, {})) {
        if (const std::optional<int> grouping = survivor(users.grouping, users.lod)) {
            users.grouping = *grouping;
            changes_.push_back(users);
        }
    }
}

std::int64_t ScriptLedger::count(int grouping, int lod, int priority, const EndlessCell& cell) const {
    return pages_.at({grouping, lod, tileOf(cell)}).at(priority).users[slotOf(cell)];
}

} // namespace farfield::detail
