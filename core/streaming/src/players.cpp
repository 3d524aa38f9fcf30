#include "players.h"

#include "farfield/world/text.h"
#include "farfield/world/validation.h"

namespace farfield::detail {
namespace {

constexpr std::ptrdiff_t prefetchLead = 3;

Result<int> findBlueprint(const WorldState& state, int grouping, std::string_view name) {
    const std::optional<int> blueprint = state.blueprintNames.find(name);
    if (!blueprint) {
        return Error{"there is no blueprint named " + text::quote(name)};
    }
    if (auto why =
            incompatibility(state.world.blueprints[*blueprint], state[grouping].definition, state[grouping].grid)) {
        return Error{std::move(*why)};
    }
    return *blueprint;
}

} // namespace

Result<PlayerId> Players::add(WorldState& state, const Player& player) {
    if (!limits::allows(player.position)) {
        return Error{"a player's position must be finite and within the limit of 10^12 m"};
    }
    std::vector<ActiveGrid> grids;
    grids.reserve(player.blueprints.size());
    for (const BlueprintChoice& choice : player.blueprints) {
        const std::optional<int> grouping = state.groupingNames.find(choice.grouping);
        if (!grouping) {
            return Error{"there is no grouping named " + text::quote(choice.grouping)};
        }
        const Result<int> blueprint = findBlueprint(state, *grouping, choice.blueprint);
        if (!blueprint) {
            return blueprint.error();
        }
        if (std::any_of(grids.begin(), grids.end(),
                        [&](const ActiveGrid& grid) { return grid.grouping() == grouping; })) {
            return Error{"a player has one blueprint for each grouping, but two for " + text::quote(choice.grouping)};
        }
        grids.emplace_back(*grouping, player.tracked.includes(choice.grouping)).setBlueprint(state, *blueprint);
    }
    const Index index = motions_.acquire();
    if (index >= maxOwners) {
        motions_.release(index);
        return Error{text::join("an engine can have at most ", maxOwners, " players")};
    }
    details_.resize(std::max<std::size_t>(details_.size(), index + 1));
    details_[index] = {.grids = std::move(grids), .name = player.name, .tracked = player.tracked, .added = true};
    motions_[index] = {player.position};
    markChanged(index);
    return motions_.id(index);
}

Players::Details& Players::markChanged(Index player) {
    Details& details = details_[player];
    if (!details.changed) {
        details.changed = true;
        motions_[player].idleBounds = {};
        changed_.push_back(player);
    }
    return details;
}

bool Players::remove(PlayerId id) {
    if (!has(id)) {
        return false;
    }
    markChanged(id.index).removed = true;
    return true;
}

void Players::removeAll() {
    motions_.forEachIndex([this](Index player) { markChanged(player).removed = true; });
}

bool Players::moveAndMark(Index player, const Vec3& position, const Vec3& velocity) {
    if (details_[player].removed || !limits::allows(position)) {
        return false;
    }
    motions_[player].position = position;
    motions_[player].velocity = velocity;
    markChanged(player);
    return true;
}

bool Players::teleport(PlayerId id, const Vec3& position) {
    if (!has(id) || !moveAndMark(id.index, position, {})) {
        return false;
    }
    for (ActiveGrid& grid : details_[id.index].grids) {
        grid.teleport();
    }
    return true;
}

Status Players::setBlueprint(WorldState& state, PlayerId id, int grouping, std::string_view name) {
    if (!has(id) || !state.hasGrouping(grouping)) {
        return Error{has(id) ? "there is no such grouping" : "there is no such player"};
    }
    std::optional<int> blueprint;
    if (!name.empty()) {
        const Result<int> found = findBlueprint(state, grouping, name);
        if (!found) {
            return found.error();
        }
        blueprint = *found;
    }
    Details& details = markChanged(id.index);
    auto grid = std::find_if(details.grids.begin(), details.grids.end(),
                             [grouping](const ActiveGrid& item) { return item.grouping() == grouping; });
    if (grid == details.grids.end()) {
        grid = details.grids.emplace(grid, grouping, details.tracked.includes(state[grouping].definition.name));
    }
    grid->setBlueprint(state, blueprint);
    return Done{};
}

// A game moves its players in every frame, so a move that changes no claim must not count.
bool Players::hasPendingChange(const WorldState& state, Index player) const {
    const Details& details = details_[player];
    const Motion& motion = motions_[player];
    const auto changes = [&](const ActiveGrid& grid) {
        return grid.wouldChange(state, motion.position, motion.velocity);
    };
    return details.changed &&
           (details.added || details.removed || std::any_of(details.grids.begin(), details.grids.end(), changes));
}

bool Players::hasPendingChanges(const WorldState& state) const {
    return std::any_of(changed_.begin(), changed_.end(), [&](Index player) { return hasPendingChange(state, player); });
}

/// Each depth runs a few players ahead of the next, and the last ahead of the one whose turn it is.
void Players::prefetch(const WorldState& state, std::ptrdiff_t turn) const {
    for (int depth = 0; depth < ActiveGrid::prefetchDepths; ++depth) {
        const std::ptrdiff_t ahead = turn + (ActiveGrid::prefetchDepths - depth) * prefetchLead;
        if (ahead >= 0 && ahead < std::ssize(changed_)) {
            for (const ActiveGrid& grid : details_[changed_[ahead]].grids) {
                grid.prefetch(state, depth);
            }
        }
    }
}

void Players::updateClaims(WorldState& state, EventBuffer& output) {
    constexpr std::size_t fewPlayers = 64; // a small world is in the cache already
    const bool prefetches = details_.size() > fewPlayers;
    std::ptrdiff_t turn = -ActiveGrid::prefetchDepths * prefetchLead;
    while (prefetches && turn < 0) {
        prefetch(state, turn++);
    }
    for (const Index player : changed_) {
        if (prefetches) {
            prefetch(state, turn++);
        }
        Details& details = details_[player];
        details.changed = details.added = false;
        const auto leaves = [&details](const ActiveGrid& grid) { return details.removed || !grid.blueprint(); };
        for (ActiveGrid& grid : details.grids) {
            if (leaves(grid)) {
                grid.removeClaims(state, player);
            }
        }
        std::erase_if(details.grids, leaves);
        if (details.removed) {
            motions_.release(player);
        } else {
            follow(state, player, output);
        }
    }
    changed_.clear();
}

void Players::follow(WorldState& state, Index player, EventBuffer& output) {
    Motion& motion = motions_[player];
    Details& details = details_[player];
    motion.idleBounds = everywhere;
    for (ActiveGrid& grid : details.grids) {
        if (grid.follow(state, player, motion.position, motion.velocity)) {
            output.events.push_back({.kind = EventKind::playerEnteredCell,
                                     .grouping = grid.grouping(),
                                     .player = motions_.id(player),
                                     .gridCell = state[grid.grouping()].grid.gridCell(grid.cell()),
                                     .cell = grid.cell()});
        }
        grid.limitIdleBounds(state, motion.idleBounds);
    }
}

void Players::migrate(const Redefinition& edit) {
    motions_.forEachIndex([&](Index player) {
        Details& details = markChanged(player);
        for (std::string& name : details.tracked.groupings) {
            const std::optional<int> old = edit.before.groupingNames.find(name);
            if (const std::optional<int> index = old ? edit.grouping(*old) : std::nullopt) {
                name = edit.after[*index].definition.name;
            }
        }
        std::vector<ActiveGrid> kept;
        for (ActiveGrid& grid : details.grids) {
            const std::optional<int> oldBlueprint = grid.blueprint();
            const std::optional<int> grouping = edit.grouping(grid.grouping());
            const std::optional<int> blueprint = oldBlueprint ? edit.blueprint(*oldBlueprint) : std::nullopt;
            if (!oldBlueprint || !grouping || !blueprint) {
                continue;
            }
            const GroupingState& newGrouping = edit.after[*grouping];
            Blueprint definition = edit.after.world.blueprints[*blueprint];
            if (!incompatibility(definition, newGrouping.definition, newGrouping.grid)) {
                const Blueprint& oldDefinition = edit.before.world.blueprints[*oldBlueprint];
                definition.name = oldDefinition.name;
                const bool unchanged = definition == oldDefinition &&
                                       std::ranges::equal(edit.before[grid.grouping()].cells.tiers(),
                                                          newGrouping.cells.tiers(), {}, &Tier::span, &Tier::span) &&
                                       grid.sameBoundsIn(edit.before[grid.grouping()].grid, newGrouping.grid);
                grid.migrate(edit.after, *grouping, *blueprint, unchanged);
                kept.push_back(std::move(grid));
            }
        }
        details.grids = std::move(kept);
    });
}

std::vector<PlayerPattern> Players::patterns(const WorldState& state, PlayerId id) const {
    std::vector<PlayerPattern> result;
    if (motions_.find(id) != nullptr) {
        for (const ActiveGrid& grid : details_[id.index].grids) {
            if (grid.placed()) {
                result.push_back(grid.pattern(state));
            }
        }
    }
    return result;
}

std::vector<EndlessCell> Players::trackedCells(int grouping) const {
    std::vector<EndlessCell> result;
    motions_.forEachIndex([&](Index player) {
        for (const ActiveGrid& grid : details_[player].grids) {
            if (grid.grouping() == grouping && grid.placed() && grid.tracked()) {
                result.push_back(grid.cell());
            }
        }
    });
    return result;
}

Ground Players::ground(const WorldState& state, PlayerId id) const {
    Ground result;
    if (motions_.find(id) != nullptr) {
        for (const ActiveGrid& grid : details_[id.index].grids) {
            grid.addGround(state, result);
        }
    }
    return result;
}

bool Players::surroundingsReady(const WorldState& state, PlayerId id) const {
    if (motions_.find(id) == nullptr || hasPendingChange(state, id.index)) {
        return false;
    }
    const std::vector<ActiveGrid>& grids = details_[id.index].grids;
    return std::all_of(grids.begin(), grids.end(), [&state](const ActiveGrid& grid) { return grid.ready(state); });
}

} // namespace farfield::detail
