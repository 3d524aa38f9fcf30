#include "players.h"

#include "farfield/world/text.h"
#include "farfield/world/validation.h"

namespace farfield::detail {
namespace {

Result<int> findBlueprint(const Stage& stage, int grouping, std::string_view name) {
    const std::optional<int> blueprint = stage.blueprintNames.find(name);
    if (!blueprint) {
        return Error{"there is no blueprint named " + text::quote(name)};
    }
    if (auto why =
            incompatibility(stage.world.blueprints[*blueprint], stage[grouping].definition, stage[grouping].grid)) {
        return Error{std::move(*why)};
    }
    return *blueprint;
}

} // namespace

Result<PlayerId> Players::add(Stage& stage, const Player& player) {
    if (!limits::allows(player.position)) {
        return Error{"a player's position must be finite and within the limit of 10^12 m"};
    }
    std::vector<ActiveGrid> grids;
    grids.reserve(player.blueprints.size());
    for (const BlueprintChoice& choice : player.blueprints) {
        const std::optional<int> grouping = stage.groupingNames.find(choice.grouping);
        if (!grouping) {
            return Error{"there is no grouping named " + text::quote(choice.grouping)};
        }
        const Result<int> blueprint = findBlueprint(stage, *grouping, choice.blueprint);
        if (!blueprint) {
            return blueprint.error();
        }
        if (std::any_of(grids.begin(), grids.end(),
                        [&](const ActiveGrid& grid) { return grid.grouping() == grouping; })) {
            return Error{"a player has one blueprint for each grouping, but two for " + text::quote(choice.grouping)};
        }
        grids.emplace_back(*grouping, player.tracked.includes(choice.grouping)).setBlueprint(stage, *blueprint);
    }
    const Index index = motions_.acquire();
    details_.resize(std::max<std::size_t>(details_.size(), index + 1));
    details_[index] = {.grids = std::move(grids), .name = player.name, .tracked = player.tracked};
    motions_[index] = {player.position};
    change(index);
    return motions_.id(index);
}

Players::Details& Players::change(Index player) {
    Details& details = details_[player];
    if (!details.changed) {
        details.changed = true;
        motions_[player].quiet = {};
        changed_.push_back(player);
    }
    return details;
}

bool Players::remove(PlayerId id) {
    if (!has(id)) {
        return false;
    }
    change(id.index).removed = true;
    return true;
}

void Players::removeAll() {
    motions_.forEachIndex([this](Index player) { change(player).removed = true; });
}

bool Players::moveFar(PlayerId id, const Vec3& position, const Vec3& velocity) {
    if (!has(id) || !limits::allows(position)) {
        return false;
    }
    motions_[id.index].position = position;
    motions_[id.index].velocity = velocity;
    change(id.index);
    return true;
}

bool Players::teleport(PlayerId id, const Vec3& position) {
    if (!moveFar(id, position, {})) {
        return false;
    }
    for (ActiveGrid& grid : details_[id.index].grids) {
        grid.forget();
    }
    return true;
}

Status Players::setBlueprint(Stage& stage, PlayerId id, int grouping, std::string_view name) {
    if (!has(id) || !stage.hasGrouping(grouping)) {
        return Error{has(id) ? "there is no such grouping" : "there is no such player"};
    }
    std::optional<int> blueprint;
    if (!name.empty()) {
        const Result<int> found = findBlueprint(stage, grouping, name);
        if (!found) {
            return found.error();
        }
        blueprint = *found;
    }
    Details& details = change(id.index);
    auto grid = std::find_if(details.grids.begin(), details.grids.end(),
                             [grouping](const ActiveGrid& item) { return item.grouping() == grouping; });
    if (grid == details.grids.end()) {
        grid = details.grids.emplace(grid, grouping, details.tracked.includes(stage[grouping].definition.name));
    }
    grid->setBlueprint(stage, blueprint);
    return Done{};
}

void Players::prefetch(const Stage& stage) const {
    // A small world is in the cache already.
    constexpr std::size_t fewPlayers = 64;
    for (int depth = 0; depth < ActiveGrid::prefetchDepths && details_.size() > fewPlayers; ++depth) {
        for (const Index player : changed_) {
            for (const ActiveGrid& grid : details_[player].grids) {
                grid.prefetch(stage, depth);
            }
        }
    }
}

void Players::tally(Stage& stage, Outbox& outbox) {
    prefetch(stage);
    for (const Index player : changed_) {
        Details& details = details_[player];
        details.changed = false;
        const auto leaves = [&details](const ActiveGrid& grid) { return details.removed || !grid.blueprint(); };
        for (ActiveGrid& grid : details.grids) {
            if (leaves(grid)) {
                grid.withdraw(stage, player);
            }
        }
        std::erase_if(details.grids, leaves);
        if (details.removed) {
            motions_.release(player);
        } else {
            follow(stage, player, outbox);
        }
    }
    changed_.clear();
}

void Players::follow(Stage& stage, Index player, Outbox& outbox) {
    constexpr double far = limits::position;
    Motion& motion = motions_[player];
    Details& details = details_[player];
    motion.quiet = {{-far, -far, -far}, {far, far, far}};
    for (ActiveGrid& grid : details.grids) {
        if (grid.follow(stage, player, motion.position, motion.velocity)) {
            outbox.events.push_back({.kind = EventKind::playerEnteredCell,
                                     .grouping = grid.grouping(),
                                     .player = motions_.id(player),
                                     .gridCell = stage[grid.grouping()].grid.gridCell(grid.cell()),
                                     .cell = grid.cell()});
        }
        grid.narrow(stage, motion.quiet);
    }
}

void Players::migrate(const Redefinition& edit) {
    motions_.forEachIndex([&](Index player) {
        Details& details = change(player);
        for (std::string& name : details.tracked.groupings) {
            const std::optional<int> old = edit.before.groupingNames.find(name);
            if (const std::optional<int> place = old ? edit.grouping(*old) : std::nullopt) {
                name = edit.after[*place].definition.name;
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
            const GroupingState& state = edit.after[*grouping];
            Blueprint definition = edit.after.world.blueprints[*blueprint];
            if (!incompatibility(definition, state.definition, state.grid)) {
                const Blueprint& oldDefinition = edit.before.world.blueprints[*oldBlueprint];
                definition.name = oldDefinition.name;
                const bool unchanged =
                    definition == oldDefinition && grid.liesAlikeIn(edit.before[grid.grouping()].grid, state.grid);
                grid.migrate(edit.after, *grouping, *blueprint, unchanged);
                kept.push_back(std::move(grid));
            }
        }
        details.grids = std::move(kept);
    });
}

std::vector<PlayerPattern> Players::patterns(PlayerId id) const {
    std::vector<PlayerPattern> result;
    if (motions_.find(id) != nullptr) {
        for (const ActiveGrid& grid : details_[id.index].grids) {
            if (grid.placed()) {
                result.push_back(grid.pattern());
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

Ground Players::ground(const Stage& stage, PlayerId id) const {
    Ground result;
    if (motions_.find(id) != nullptr) {
        for (const ActiveGrid& grid : details_[id.index].grids) {
            grid.addGround(stage, result);
        }
    }
    return result;
}

bool Players::surroundingsReady(const Stage& stage, PlayerId id) const {
    if (motions_.find(id) == nullptr) {
        return false;
    }
    const std::vector<ActiveGrid>& grids = details_[id.index].grids;
    return std::all_of(grids.begin(), grids.end(), [&stage](const ActiveGrid& grid) { return grid.ready(stage); });
}

} // namespace farfield::detail
