#include "keep_alives.h"

#include "farfield/world/text.h"
#include "farfield/world/validation.h"

namespace farfield::detail {

KeepAlives::KeepAlives(const Stage& stage) {
    for (const KeepAlive& definition : stage.world.keepAlives) {
        declared_.emplace(definition.name, *add(stage, definition));
    }
}

Result<KeepAliveId> KeepAlives::add(const Stage& stage, const KeepAlive& definition) {
    const std::optional<int> grouping = stage.groupingNames.find(definition.grouping);
    if (!grouping) {
        return Error{"there is no grouping named " + text::quote(definition.grouping)};
    }
    if (auto why = incompatibility(definition, stage[*grouping].definition, stage[*grouping].grid)) {
        return Error{std::move(*why)};
    }
    const Index index = records_.acquire();
    records_[index] = {definition, *grouping};
    change(index);
    return records_.id(index);
}

KeepAlives::Record& KeepAlives::change(Index keepAlive) {
    Record& record = records_[keepAlive];
    if (!record.changed) {
        record.changed = true;
        changed_.push_back(keepAlive);
    }
    return record;
}

bool KeepAlives::remove(KeepAliveId id) {
    if (!has(id)) {
        return false;
    }
    change(id.index).removed = true;
    return true;
}

void KeepAlives::removeAll() {
    records_.forEachIndex([this](Index keepAlive) { change(keepAlive).removed = true; });
}

bool KeepAlives::move(KeepAliveId id, const Vec3& position) {
    if (!has(id) || !limits::allows(position)) {
        return false;
    }
    change(id.index).definition.position = position;
    return true;
}

KeepAliveId KeepAlives::findDeclared(std::string_view name) const {
    const auto found = declared_.find(name);
    return found != declared_.end() && has(found->second) ? found->second : KeepAliveId{};
}

void KeepAlives::tally(Stage& stage) {
    for (const Index index : changed_) {
        Record& record = records_[index];
        const Owner owner{UserKind::keepAlive, index};
        record.changed = false;
        if (record.removed) {
            if (!record.claimed.empty()) {
                stage[record.grouping].cells.replace(owner, record.claimed, {});
            }
            records_.release(index);
            continue;
        }
        GroupingState& state = stage[record.grouping];
        const std::pair blocks(state.grid.touchedBy(record.definition.loadBox()),
                               state.grid.touchedBy(record.definition.keepBox()));
        if (blocks != record.blocks) {
            record.blocks = blocks;
            scratch_.clear();
            addBlock(scratch_, blocks.first, record.definition.lod);
            addBlock(scratch_, blocks.first, urgentLevel);
            addBlock(scratch_, blocks.second, heldLevel);
            merge(scratch_);
            state.cells.replace(owner, record.claimed, scratch_);
        }
    }
    changed_.clear();
}

void KeepAlives::migrate(const Redefinition& edit) {
    records_.forEachIndex([&](Index index) {
        Record& record = change(index);
        record.claimed.clear();
        record.blocks.reset();
        const std::optional<int> grouping = edit.grouping(record.grouping);
        record.grouping = grouping.value_or(0);
        const GroupingState& state = edit.after[record.grouping];
        const bool fits = grouping && !incompatibility(record.definition, state.definition, state.grid);
        const bool declared = findDeclared(record.definition.name) == records_.id(index);
        record.removed = record.removed || (!fits && !declared);
    });
    migrateDeclared(edit);
}

void KeepAlives::migrateDeclared(const Redefinition& edit) {
    const NameIndex oldNames(edit.before.world.keepAlives);
    std::map<std::string, KeepAliveId, std::less<>> declared;
    for (const KeepAlive& definition : edit.after.world.keepAlives) {
        const std::optional<int> old = oldNames.find(definition.name);
        const KeepAliveId id = findDeclared(definition.name);
        if (!old) {
            declared.emplace(definition.name, *add(edit.after, definition));
        } else if (id) {
            // It stays where the host has moved it, unless the edit moves it too.
            Record& record = records_[id.index];
            const bool moved = edit.before.world.keepAlives[*old].position != definition.position;
            const Vec3 position = moved ? definition.position : record.definition.position;
            record.definition = definition;
            record.definition.position = position;
            record.grouping = edit.after.groupingNames.find(definition.grouping).value_or(0);
            declared.insert(declared_.extract(definition.name));
        }
    }
    for (const auto& [name, id] : declared_) {
        remove(id);
    }
    declared_ = std::move(declared);
}

} // namespace farfield::detail
