#include "engine_state.h"
#include "farfield/world/text.h"
#include "farfield/world/validation.h"

#include <cassert>

namespace farfield {

using namespace detail;

namespace {

Status check(const World& world) {
    for (Problem& problem : validate(world)) {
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

} // namespace

std::string_view spelling(WarningCode code) {
    constexpr std::array names{"unbalanced_users", "load_failed", "memory_budget", "too_many_cells"};
    return names[static_cast<std::size_t>(code)];
}

void Engine::State::tally() {
    players.tally(*stage, outbox);
    keepAlives.tally(*stage);
    regions.tally(*stage);
    scripts.tally(*stage, outbox);
    for (const auto& grouping : stage->groupings) {
        grouping->cells.tally();
    }
}

void Engine::State::followOrigin() {
    if (!floatingOrigin || !players.has(floatingOrigin->player)) {
        return;
    }
    const Vec3 away = players.position(floatingOrigin->player.index) - origin;
    if (length(away) <= floatingOrigin->distance) {
        return;
    }
    const double step = floatingOrigin->step;
    const Vec3 shift = Vec3{std::round(away.x / step), std::round(away.y / step), std::round(away.z / step)} * step;
    if (shift != Vec3{}) {
        origin = origin + shift;
        outbox.events.push_back({.kind = EventKind::originShifted, .player = floatingOrigin->player, .shift = shift});
    }
}

void Engine::State::checkLimits() {
    for (int index = 0; index < std::ssize(stage->groupings); ++index) {
        GroupingState& grouping = (*stage)[index];
        const std::int64_t cells = grouping.cells.worldCellCount();
        const std::int64_t most = grouping.definition.warnAboveCells.value_or(INT64_MAX);
        if (grouping.tooManyCells.sounds(cells > most, now)) {
            outbox.warnings.push_back({WarningCode::tooManyCells,
                                       text::join(text::quote(grouping.definition.name), " has ", cells,
                                                  " world cells, more than its warn_above_cells of ", most),
                                       index});
        }
    }
    const Bytes budget = stage->world.budget.memory.value_or(UINT64_MAX);
    if (overBudget.sounds(sets.totals.bytes > budget, now)) {
        outbox.warnings.push_back(
            {WarningCode::memoryBudget,
             text::join("chunk sets take ", text::bytes(sets.totals.bytes),
                        " with the pools empty, over the memory budget of ", text::bytes(budget))});
    }
    sets.totals.peakBytes = std::max(sets.totals.peakBytes, sets.totals.bytes);
}

void Engine::State::restage(World world, WorldMatch match, const std::vector<int>& reloaded) {
    auto next = std::make_unique<Stage>(std::move(world), now);
    const Redefinition edit(*stage, *next, std::move(match), reloaded);
    for (int old = 0; old < std::ssize(stage->groupings); ++old) {
        if (const std::optional<int> grouping = edit.grouping(old)) {
            (*next)[*grouping].tooManyCells = (*stage)[old].tooManyCells;
        }
    }
    scheduler.migrate(edit);
    sets.migrate(edit);
    players.migrate(edit);
    keepAlives.migrate(edit);
    regions.migrate(edit);
    scripts.migrate(edit);
    stage = std::move(next);
}

Engine::Engine(std::unique_ptr<State> state) : state_(std::move(state)) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

Result<Engine> Engine::create(World world) {
    if (const Status valid = check(world); !valid) {
        return valid.error();
    }
    return Engine(std::make_unique<State>(std::move(world)));
}

Update Engine::update(Time now) {
    State& state = *state_;
    assert(now >= state.now);
    state.now = now;
    state.sets.recycle();
    state.followOrigin();
    state.tally();
    state.scheduler.run(now);
    state.sets.trimPools(*state.stage, now, state.stage->world.budget.memory.value_or(UINT64_MAX));
    for (const auto& grouping : state.stage->groupings) {
        grouping->cells.tidy();
    }
    state.checkLimits();
    state.sets.publish();
    return state.outbox.publish(state.sets.listAllowance());
}

Status Engine::redefine(World world) {
    Status valid = check(world);
    if (valid) {
        const Renames guessed = guessRenames(this->world(), world);
        std::vector<int> replaced;
        for (const Rename& rename : guessed.groupings) {
            replaced.push_back(findGrouping(rename.from).value_or(-1));
        }
        WorldMatch match = *matchWorlds(this->world(), world, guessed);
        state_->restage(std::move(world), std::move(match), replaced);
    }
    return valid;
}

Status Engine::redefine(World world, const Renames& renames) {
    if (Status valid = check(world); !valid) {
        return valid;
    }
    Result<WorldMatch> match = matchWorlds(this->world(), world, renames);
    if (!match) {
        return match.error();
    }
    state_->restage(std::move(world), std::move(*match), {});
    return Done{};
}

bool Engine::awaitsFreeConfirmation(SetId set) const {
    const ChunkSet* found = state_->sets.find(set);
    return found != nullptr && found->state == SetState::freeing;
}

void Engine::reload(int grouping) {
    state_->restage(world(), *matchWorlds(world(), world(), {}), {grouping});
}

void Engine::shutDown() {
    state_->players.removeAll();
    state_->keepAlives.removeAll();
    state_->regions.unloadAll();
    state_->scripts.removeAll();
    state_->sets.closePools(*state_->stage);
}

Result<PlayerId> Engine::addPlayer(const Player& player) {
    return state_->players.add(*state_->stage, player);
}

bool Engine::removePlayer(PlayerId player) {
    return state_->players.remove(player);
}

bool Engine::movePlayer(PlayerId player, const Vec3& position, const Vec3& velocity) {
    return state_->players.move(player, position, velocity);
}

bool Engine::teleportPlayer(PlayerId player, const Vec3& position) {
    return state_->players.teleport(player, position);
}

Status Engine::setBlueprint(PlayerId player, int grouping, std::string_view blueprint) {
    return state_->players.setBlueprint(*state_->stage, player, grouping, blueprint);
}

Result<KeepAliveId> Engine::addKeepAlive(const KeepAlive& keepAlive) {
    return state_->keepAlives.add(*state_->stage, keepAlive);
}

bool Engine::removeKeepAlive(KeepAliveId keepAlive) {
    return state_->keepAlives.remove(keepAlive);
}

bool Engine::moveKeepAlive(KeepAliveId keepAlive, const Vec3& position) {
    return state_->keepAlives.move(keepAlive, position);
}

bool Engine::loadRegion(std::string_view name) {
    const std::optional<int> region = state_->stage->regionNames.find(name);
    if (region) {
        state_->regions.setLoaded(*region, true);
    }
    return region.has_value();
}

bool Engine::unloadRegion(std::string_view name) {
    const std::optional<int> region = state_->stage->regionNames.find(name);
    if (region) {
        state_->regions.setLoaded(*region, false);
    }
    return region.has_value();
}

Status Engine::addRegions(const World& other) {
    const Status valid = check(other);
    return valid ? state_->regions.takeIn(*state_->stage, other) : valid;
}

bool Engine::addUsers(const ScriptUsers& users) {
    return state_->scripts.change(*state_->stage, users, 1);
}

bool Engine::removeUsers(const ScriptUsers& users) {
    return state_->scripts.change(*state_->stage, users, -1);
}

bool Engine::finishLoad(SetId ticket, std::optional<Bytes> bytes) {
    return state_->scheduler.end(ticket, Outcome::loaded, bytes, {});
}

bool Engine::failLoad(SetId ticket, std::string_view reason) {
    return state_->scheduler.end(ticket, Outcome::failed, {}, reason);
}

bool Engine::abandonLoad(SetId ticket) {
    return state_->scheduler.end(ticket, Outcome::abandoned, {}, {});
}

void Engine::retryFailed() {
    for (int grouping = 0; state_->stage->hasGrouping(grouping); ++grouping) {
        (*state_->stage)[grouping].cells.forEachIndex(
            [&](Index tile) { state_->scheduler.retry(grouping, tile, ~Mask{0}); });
    }
}

bool Engine::retry(int grouping, const EndlessCell& cell) {
    if (!state_->stage->hasGrouping(grouping)) {
        return false;
    }
    const CellTable& cells = (*state_->stage)[grouping].cells;
    const Index tile = cells.indexOf(tileOf(cell));
    if (tile == none || (cells[tile].failed & bit(slotOf(cell))) == 0) {
        return false;
    }
    state_->scheduler.retry(grouping, tile, bit(slotOf(cell)));
    return true;
}

bool Engine::attachChunk(SetId set, int number, ChunkHandle chunk) {
    return state_->sets.attachChunk(set, number, chunk);
}

std::optional<ChunkHandle> Engine::detachChunk(SetId set, int number) {
    return state_->sets.detachChunk(set, number);
}

bool Engine::barFromPooling(SetId set) {
    ChunkSet* found = state_->sets.find(set);
    if (found == nullptr || found->state >= SetState::pooled) {
        return false;
    }
    found->unpoolable = true;
    return true;
}

bool Engine::requireFreeConfirmation(SetId set) {
    ChunkSet* found = state_->sets.find(set);
    if (found == nullptr || found->state >= SetState::freeing) {
        return false;
    }
    found->slowFree = true;
    return true;
}

bool Engine::confirmFree(SetId set) {
    if (!state_->sets.confirmFree(set)) {
        return false;
    }
    state_->scheduler.unpark();
    return true;
}

bool Engine::setChunkManager(int grouping, int lod, std::shared_ptr<ChunkManager> manager) {
    const Stage& stage = *state_->stage;
    if (!stage.hasGrouping(grouping) || !stage[grouping].hasLod(lod)) {
        return false;
    }
    state_->sets.emptyPool(stage[grouping].pool(lod));
    stage[grouping].pool(lod).setManager(std::move(manager));
    if (statistics().queued > 0) {
        state_->restage(world(), *matchWorlds(world(), world(), {}), {}); // so that those loads ask the manager too
    }
    return true;
}

bool Engine::setFloatingOrigin(const std::optional<FloatingOrigin>& settings) {
    if (settings && !(state_->players.has(settings->player) && settings->distance >= 0 &&
                      settings->step >= limits::smallestCell && settings->step <= limits::position)) {
        return false;
    }
    state_->floatingOrigin = settings;
    return true;
}

} // namespace farfield
