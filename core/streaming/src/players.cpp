#include "players.h"

#include "farfield/world/text.h"

#include <set>

namespace farfield::detail {
namespace {

constexpr std::ptrdiff_t prefetchLead = 3;

Result<int> findBlueprint(const WorldState& state, int grouping, std::string_view name) {
    const std::optional<int> blueprint = state.blueprintNames.find(name);
    if (!blueprint) {
        return Error{"there is no blueprint named " + text::quote(name)};
    }
    if (auto why = state.incompatibility(*blueprint, grouping, state.rangeScale)) {
        return Error{std::move(*why)};
    }
    return *blueprint;
}

} // namespace

Result<PlayerId> Players::add(WorldState& state, const Player& player) {
    if (!limits::allows(player.position)) {
        return Error{"a player's position must be finite and within the limit of 10^12 m"};
    }
    if (!std::isfinite(player.heading) || std::abs(std::int64_t{player.priority}) > limits::priority) {
        return Error{
            text::join("a player's heading must be finite, and its priority within ", limits::priority, " of 0")};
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
    details_[index] = {.grids = std::move(grids),
                       .name = player.name,
                       .tracked = player.tracked,
                       .added = true,
                       .jumped = true,
                       .priority = player.priority,
                       .heading = player.heading,
                       .coneHeading = player.heading};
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
    Details& details = details_[id.index];
    details.jumped = true;
    details.triggers.remembered.clear();
    details.triggers.idle = {};
    return true;
}

bool Players::turn(PlayerId id, double heading) {
    if (!has(id) || !std::isfinite(heading)) {
        return false;
    }
    Details& details = details_[id.index];
    details.heading = heading;
    if (details.nextConeHeading() != details.coneHeading) {
        markChanged(id.index);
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
    std::vector<BlueprintIn>& replaced = details.triggers.replaced;
    if (const auto own = std::ranges::find(replaced, grouping, &BlueprintIn::grouping); own != replaced.end()) {
        own->blueprint = blueprint;
    } else {
        useBlueprint(state, details, {grouping, blueprint});
    }
    return Done{};
}

std::optional<int> Players::blueprintOf(const Details& details, int grouping) {
    const auto grid = std::ranges::find(details.grids, grouping, &ActiveGrid::grouping);
    return grid != details.grids.end() ? grid->blueprint() : std::nullopt;
}

void Players::useBlueprint(WorldState& state, Details& details, const BlueprintIn& choice) {
    const int grouping = choice.grouping;
    auto grid = std::find_if(details.grids.begin(), details.grids.end(),
                             [grouping](const ActiveGrid& item) { return item.grouping() == grouping; });
    if (grid == details.grids.end()) {
        grid = details.grids.emplace(grid, grouping, details.tracked.includes(state[grouping].definition.name));
    }
    grid->setBlueprint(state, choice.blueprint);
}

Status Players::setRangeScale(WorldState& state, double scale) {
    std::set<std::pair<int, int>> used;
    const auto use = [&used](const BlueprintIn& choice) {
        if (choice.blueprint) {
            used.emplace(*choice.blueprint, choice.grouping);
        }
    };
    for (int trigger = 0; trigger < std::ssize(state.world.triggers); ++trigger) {
        std::ranges::for_each(state.triggers.effects(trigger).blueprints, use);
    }
    motions_.forEachIndex([&](Index player) {
        std::ranges::for_each(details_[player].triggers.replaced, use);
        for (const ActiveGrid& grid : details_[player].grids) {
            use({grid.grouping(), details_[player].removed ? std::nullopt : grid.blueprint()});
        }
    });
    for (const auto& [blueprint, grouping] : used) {
        if (const auto why = state.incompatibility(blueprint, grouping, scale)) {
            return Error{text::join("with a range scale of ", scale, ", ", *why)};
        }
    }
    if (std::exchange(state.rangeScale, scale) == scale) {
        return Done{};
    }
    for (const auto& grouping : state.groupings) {
        grouping->generators.clear();
    }
    motions_.forEachIndex([&](Index player) {
        Details& details = markChanged(player);
        for (ActiveGrid& grid : details.grids) {
            details.removed ? grid.setBlueprint(state, std::nullopt) : grid.rescale(state);
        }
    });
    return Done{};
}

// A game moves its players in every frame, so a move that changes no claim must not count.
bool Players::hasPendingChange(const WorldState& state, Index player) const {
    const Details& details = details_[player];
    const Motion& motion = motions_[player];
    const auto changes = [&](const ActiveGrid& grid) {
        return grid.wouldChange(state, {motion.position, motion.velocity, details.nextConeHeading()});
    };
    return details.changed &&
           (details.added || details.removed || std::any_of(details.grids.begin(), details.grids.end(), changes) ||
            (!state.triggers.empty() && wouldChangeTriggers(state, player)));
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

void Players::updateClaims(WorldState& state, Regions& regions, EventBuffer& output) {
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
        if (!state.triggers.empty() || !details.triggers.replaced.empty()) {
            followTriggers(state, regions, player);
        }
        const auto leaves = [&details](const ActiveGrid& grid) { return details.removed || !grid.blueprint(); };
        for (ActiveGrid& grid : details.grids) {
            if (leaves(grid)) {
                grid.removeClaims(state, player);
                state.grantsStale = true;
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
    motion.idleBounds = state.triggers.empty() ? everywhere : details.triggers.idle;
    details.coneHeading = details.nextConeHeading();
    const Owner owner{OwnerKind::player, player, details.priority};
    bool keyChanged = false;
    for (ActiveGrid& grid : details.grids) {
        const EndlessCell key = grid.keyCell();
        const bool hadKey = grid.hasCushionState();
        if (grid.follow(state, owner, {motion.position, motion.velocity, details.coneHeading})) {
            output.events.push_back({.kind = EventKind::playerEnteredCell,
                                     .grouping = grid.grouping(),
                                     .player = motions_.id(player),
                                     .gridCell = state[grid.grouping()].grid.gridCell(grid.cell()),
                                     .cell = grid.cell()});
        }
        grid.limitIdleBounds(state, motion.idleBounds);
        keyChanged = keyChanged || !hadKey || key != grid.keyCell();
    }
    if (std::exchange(details.jumped, false)) {
        details.anchor = motion.position;
        state.grantsStale = true;
    } else if (keyChanged && state.hasHardBudget()) {
        centreAnchor(state, details);
        state.anchorMoved = true;
    }
}

/// Along each axis it goes by the grouping with the smallest cell.
void Players::centreAnchor(const WorldState& state, Details& details) {
    Vec3 smallest{INFINITY, INFINITY, INFINITY};
    for (const ActiveGrid& active : details.grids) {
        const Grid& grid = state[active.grouping()].grid;
        const Bounds key = grid.bounds(active.keyCell());
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            if (const int axis = grid.component(dimension); key.size()[axis] < smallest[axis]) {
                smallest[axis] = key.size()[axis];
                details.anchor[axis] = key.centre()[axis];
            }
        }
    }
}

void Players::resetAnchors() {
    motions_.forEachIndex([this](Index player) { details_[player].anchor = motions_[player].position; });
}

const Cone* Players::cone(Index player, int grouping) const {
    const std::vector<ActiveGrid>& grids = details_[player].grids;
    const auto grid = std::ranges::find(grids, grouping, &ActiveGrid::grouping);
    return grid != grids.end() ? grid->cone() : nullptr;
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
        migrateTriggers(edit, details.triggers);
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
            if (!edit.after.incompatibility(*blueprint, *grouping, edit.after.rangeScale)) {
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

const std::vector<ActiveGrid>* Players::currentGrids(const WorldState& state, PlayerId id) const {
    return motions_.find(id) == nullptr || hasPendingChange(state, id.index) ? nullptr : &details_[id.index].grids;
}

} // namespace farfield::detail
