// What each command does, apart from the update.
#include "engine_state.h"
#include "farfield/world/text.h"
#include "farfield/world/validation.h"

namespace farfield::detail {

namespace {

Status firstError(const std::vector<Problem>& problems) {
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::error) {
            std::string path;
            for (const std::string& step : problem.path) {
                path += (path.empty() ? "" : "/") + step;
            }
            return Error{text::join(path, ": ", problem.message)};
        }
    }
    return Done{};
}

/// Another world's regions can be added without its tables.
Status checkDefinition(const World& world) {
    if (Status valid = firstError(validate(world)); !valid) {
        return valid;
    }
    if (std::max(world.regions.size(), world.keepAlives.size()) > maxOwners) {
        return Error{text::join("a world can have at most ", maxOwners, " regions, and as many keep-alives")};
    }
    return Done{};
}

} // namespace

Status checkWorld(const World& world) {
    const Status valid = checkDefinition(world);
    return valid ? firstError(unreadTables(world)) : valid;
}

void EngineState::rebuild(World world, WorldMatch match, const std::vector<int>& reloaded) {
    auto next = std::make_unique<WorldState>(std::move(world), now);
    next->rangeScale = current->rangeScale;
    next->hasPreloads = current->hasPreloads;
    grants.reset();
    const Redefinition edit(*current, *next, std::move(match), reloaded);
    for (int old = 0; current->hasGrouping(old); ++old) {
        if (const std::optional<int> grouping = edit.grouping(old)) {
            (*next)[*grouping].tooManyCells = (*current)[old].tooManyCells;
        }
    }
    scheduler.migrate(edit);
    sets.migrate(edit);
    players.migrate(edit);
    keepAlives.migrate(edit);
    regions.migrate(edit);
    scripts.migrate(edit);
    switches.migrate(edit);
    if (!current->hasHardBudget()) {
        players.resetAnchors();
    }
    current = std::move(next);
}

Status EngineState::execute(commands::Redefine command) {
    if (Status valid = checkWorld(command.world); !valid) {
        return valid;
    }
    const Renames renames = command.renames ? *command.renames : guessRenames(current->world, command.world);
    Result<WorldMatch> match = matchWorlds(current->world, command.world, renames);
    if (!match) {
        return match.error();
    }
    // A guessed rename keeps its users. It may really be other content, though, so it does not keep its sets.
    std::vector<int> reloaded;
    if (!command.renames) {
        for (const Rename& rename : renames.groupings) {
            reloaded.push_back(current->groupingNames.find(rename.from).value_or(removedGrouping));
        }
    }
    rebuild(std::move(command.world), std::move(*match), reloaded);
    return Done{};
}

Done EngineState::execute(const commands::Reload& command) {
    rebuild(current->world, *matchWorlds(current->world, current->world, {}), {command.grouping});
    return {};
}

Done EngineState::execute(const commands::ShutDown& /*command*/) {
    players.removeAll();
    keepAlives.removeAll();
    regions.unloadAll();
    scripts.removeAll();
    sets.closePools(*current);
    current->grantsStale = true;
    return {};
}

Result<PlayerId> EngineState::execute(const commands::AddPlayer& command) {
    return players.add(*current, command.player);
}

bool EngineState::execute(const commands::RemovePlayer& command) {
    return players.remove(command.player);
}

bool EngineState::execute(const commands::TeleportPlayer& command) {
    return players.teleport(command.player, command.position);
}

bool EngineState::execute(const commands::TurnPlayer& command) {
    return players.turn(command.player, command.heading);
}

Status EngineState::execute(const commands::SetBlueprint& command) {
    return players.setBlueprint(*current, command.player, command.grouping, command.blueprint);
}

Result<KeepAliveId> EngineState::execute(const commands::AddKeepAlive& command) {
    return keepAlives.add(*current, command.keepAlive);
}

bool EngineState::execute(const commands::RemoveKeepAlive& command) {
    return keepAlives.remove(command.keepAlive);
}

bool EngineState::execute(const commands::MoveKeepAlive& command) {
    return keepAlives.move(command.keepAlive, command.position);
}

bool EngineState::setRegion(std::string_view name, RegionState state) {
    const std::optional<int> region = current->regionNames.find(name);
    if (region) {
        regions.set(*region, state);
    }
    return region.has_value();
}

bool EngineState::execute(const commands::LoadRegion& command) {
    return setRegion(command.name, RegionState::loaded);
}

bool EngineState::execute(const commands::UnloadRegion& command) {
    return setRegion(command.name, RegionState::unloaded);
}

bool EngineState::execute(const commands::PreloadRegion& command) {
    return setRegion(command.name, RegionState::preloaded);
}

Status EngineState::execute(const commands::SetSwitch& command) {
    return switches.set(*current, command.name, command.value);
}

Status EngineState::execute(const commands::SetBudget& command) {
    const Budget& budget = command.budget;
    if (budget.loads < 1 || budget.attaches.value_or(1) < 1 || budget.releases.value_or(1) < 1) {
        return Error{"a budget's loads, attaches and releases must be at least 1"};
    }
    if (budget.memory > Bytes{1} << 62 || budget.frameTime.value_or(Time{1}) <= Time{0} ||
        budget.frameTime > limits::duration) {
        return Error{"a budget's memory must be at most 2^62 bytes, and its frame time above 0 and at most 10^8 s"};
    }
    if (budget.hard && !budget.memory) {
        return Error{"a hard budget needs 'memory'"};
    }
    if (!current->hasHardBudget()) {
        players.resetAnchors();
    }
    if (std::exchange(current->world.budget, budget) != budget) {
        current->grantsStale = true;
        scheduler.onBudgetChanged();
    }
    return Done{};
}

Status EngineState::execute(const commands::SetRangeScale& command) {
    if (!(command.scale >= limits::smallestRangeScale && command.scale <= limits::rangeScale)) {
        return Error{text::join("a range scale must be from ", limits::smallestRangeScale, " to ", limits::rangeScale)};
    }
    return players.setRangeScale(*current, command.scale);
}

Status EngineState::execute(const commands::AddRegions& command) {
    const Status valid = checkDefinition(command.other);
    return valid ? regions.addFrom(*current, command.other) : valid;
}

bool EngineState::execute(const commands::AddUsers& command) {
    return scripts.change(*current, command.users, 1);
}

bool EngineState::execute(const commands::RemoveUsers& command) {
    return scripts.change(*current, command.users, -1);
}

bool EngineState::execute(const commands::FailLoad& command) {
    return scheduler.endLoad(command.ticket, LoadOutcome::failed, {}, command.reason);
}

bool EngineState::execute(const commands::AbandonLoad& command) {
    return scheduler.endLoad(command.ticket, LoadOutcome::abandoned, {}, {});
}

Done EngineState::execute(const commands::RetryFailed& /*command*/) {
    sets.assets.forgetFailures(); // a queued set may be all that still knows of one
    for (int grouping = 0; current->hasGrouping(grouping); ++grouping) {
        (*current)[grouping].cells.forEachIndex([&](Index tile) { scheduler.retry(grouping, tile, ~Mask{0}); });
    }
    return {};
}

bool EngineState::execute(const commands::Retry& command) {
    if (!current->hasGrouping(command.grouping)) {
        return false;
    }
    const CellTable& cells = (*current)[command.grouping].cells;
    for (int tier = 0; tier < std::ssize(cells.tiers()); ++tier) {
        if (const auto [tile, slot] = cells.find(tier, command.cell);
            tile != none && (cells[tile].failed & bit(slot)) != 0) {
            scheduler.retry(command.grouping, tile, bit(slot));
            return true;
        }
    }
    return false;
}

bool EngineState::execute(const commands::AttachChunk& command) {
    return sets.attachChunk(command.set, command.number, command.chunk);
}

std::optional<ChunkHandle> EngineState::execute(const commands::DetachChunk& command) {
    return sets.detachChunk(command.set, command.number);
}

bool EngineState::execute(const commands::BarFromPooling& command) {
    ChunkSet* set = sets.find(command.set);
    if (set == nullptr || set->state >= SetState::pooled) {
        return false;
    }
    set->unpoolable = true;
    return true;
}

bool EngineState::execute(const commands::RequireFreeConfirmation& command) {
    ChunkSet* set = sets.find(command.set);
    if (set == nullptr || set->state >= SetState::freeing) {
        return false;
    }
    set->needsConfirmation = true;
    return true;
}

bool EngineState::execute(const commands::ConfirmFree& command) {
    if (!sets.confirmFree(command.set)) {
        return false;
    }
    scheduler.onFreeConfirmed();
    return true;
}

bool EngineState::execute(commands::SetChunkManager command) {
    if (!current->hasLod(command.grouping, command.lod)) {
        return false;
    }
    GroupingState& grouping = (*current)[command.grouping];
    std::unique_ptr<Pool>& pool = grouping.pools[command.lod - 1];
    if (pool != nullptr) {
        sets.emptyPool(*pool);
    }
    const int span = grouping.catalog.span(command.lod);
    pool = command.manager != nullptr
               ? makePool(std::move(command.manager), span)
               : makePool(grouping.definition.lods[command.lod - 1].pool, {grouping.grid, span}, now);
    if (pool != nullptr) {
        for (const EndlessCell& cell : players.trackedCells(command.grouping)) {
            pool->movePlayer(std::nullopt, cell);
        }
    }
    scheduler.onPoolReplaced(command.grouping, command.lod);
    return true;
}

bool EngineState::execute(const commands::SetFloatingOrigin& command) {
    const std::optional<FloatingOrigin>& settings = command.settings;
    if (settings && !(players.has(settings->player) && settings->distance >= 0 &&
                      settings->step >= limits::smallestCell && settings->step <= limits::position)) {
        return false;
    }
    floatingOrigin_ = settings;
    return true;
}

} // namespace farfield::detail
