// How a game trial updates, ends loads and comes to rest. The game's calls are in game_trial_calls.cpp.
#include "streaming/model/game_trial.h"

#include "streaming/model/random_control.h"

#include <iostream>

namespace farfield::model {
namespace {

/// The same for every load of the same content.
unsigned fingerprint(const Event& load) {
    return static_cast<unsigned>(load.asset + 1 + 3 * load.lod + 5 * load.gridCell.row + 11 * load.gridCell.column);
}

bool isTraced() {
    return std::getenv("FARFIELD_TRACE") != nullptr;
}

void trace(const Engine& engine, const Update& update, Time now) {
    constexpr std::array kinds{"load", "cancel", "adopt", "attach",    "detach",      "pool",       "reuse",
                               "free", "enter",  "shift", "loadAsset", "cancelAsset", "adoptAsset", "freeAsset"};
    const Statistics totals = engine.statistics();
    const Budget& budget = engine.world().budget;
    std::cout << text::join("at ", toSeconds(now), " s: ", totals.bytes, " of ", budget.memory.value_or(0),
                            budget.hard ? " hard" : " soft", ", queued ", totals.queued, ", running ", totals.running,
                            ", ready ", totals.ready, ", releasing ", totals.releasing, ", degraded ", totals.degraded,
                            totals.switching ? ", switching\n" : "\n");
    for (int index = 0; index < std::ssize(engine.world().groupings); ++index) {
        const Grouping& grouping = engine.world().groupings[index];
        std::cout << text::join("  grouping ", index, " (", grouping.name, ")", engine.groupingOn(index) ? "" : ", off",
                                grouping.fallback ? ", fallback" : "", ", priority ", grouping.priority);
        for (const std::string& name : grouping.after) {
            std::cout << ", after " << name;
        }
        std::cout << '\n';
    }
    for (const Event& event : update.events) {
        std::cout << text::join("  ", kinds.at(static_cast<std::size_t>(event.kind)), " ", event.set.index,
                                ": grouping ", event.grouping, ", ", text::cell(event.cell), ", span ", event.span,
                                ", LOD ", event.lod, ", asset ", event.asset, ", bytes ", event.bytes, ", priority ",
                                event.priority, event.urgent ? ", urgent\n" : "\n");
    }
    for (const WorldCell& cell : engine.cells()) {
        std::cout << text::join("    cell: grouping ", cell.grouping, ", ", text::cell(cell.cell), ", span ", cell.span,
                                ", shown ", cell.shownLod, ", wanted ", cell.wantedLod, ", progress ",
                                static_cast<int>(cell.progress), "\n");
    }
    for (const DegradedCell& cell : engine.degradedCells()) {
        std::cout << text::join("    degraded: grouping ", cell.grouping, ", ", text::cell(cell.cell), ", span ",
                                cell.span, ", asked ", cell.askedLod, ", granted ", cell.grantedLod, "\n");
    }
    for (const Warning& warning : update.warnings) {
        std::cout << "  " << warning.message << '\n';
    }
}

} // namespace

GameTrial::Run::Run(const ControlModel& model)
    : engine(accepted(Engine::create(model.world()))), ledger(engine, model.demand), checker(engine, model, ledger) {}

GameTrial::GameTrial(const World& world)
    : model_(world),
      run_(std::make_unique<Run>(model_)),
      rng_(pick(0, 9999)),
      realSizes_(oneIn(3)),
      damaged_(oneIn(3)) {}

void GameTrial::act() {
    change();
    update(std::chrono::milliseconds(10 * pick(1, 12)));
}

std::vector<Ledger::Step> GameTrial::update(Time tick) {
    const bool changed = std::exchange(changed_, false);
    if (changed) {
        model_.tally();
        run_->checker.resolve();
    }
    const bool settledBefore = engine().statistics().settled();
    run_->now += tick;
    const Update update = engine().update(run_->now);
    if (isTraced()) {
        trace(engine(), update, run_->now);
    }
    std::vector<Ledger::Step> steps = run_->ledger.apply(update);
    if (changed) {
        for (const auto& [id, player] : players_) {
            run_->checker.checkPlayer(player, id);
        }
    }
    run_->checker.check(update, steps);
    for (const std::shared_ptr<TestManager>& manager : managers_) {
        for (const auto& [set, cell] : manager->kept) {
            require(run_->ledger.sets().contains(set) && run_->ledger.sets().at(set).state == Ledger::State::pooled,
                    "a manager hears of every set that leaves it");
        }
    }
    for (const auto& [event, set] : steps) {
        require(!settledBefore || set.state == Ledger::State::pooled, "a settled engine only empties pools", set.block);
    }
    return steps;
}

void GameTrial::endLoad(const Event& load, Ending ending) {
    const unsigned content = fingerprint(load);
    const std::array<Bytes, 4> sizes{load.bytes + 1, 2 * load.bytes + 7, load.bytes / 2, load.bytes};
    run_->ledger.end(load.set, damaged_ && content % 7 == 0 ? Ending::fails : ending,
                     realSizes_ && content % 5 < sizes.size() ? std::optional(sizes.at(content % 5)) : std::nullopt);
}

/// There are too many loads to draw each through RapidCheck, so one drawn seed decides them.
void GameTrial::endSomeLoads() {
    const std::vector<Event>& loads = run_->ledger.running();
    const unsigned failures = oneIn(6) ? 12 : 1;
    for (std::size_t left = (loads.size() * pick(0, 5) + 3) / 4; left > 0 && !loads.empty(); --left) {
        const Event load = loads[rng_() % loads.size()];
        const auto roll = rng_() % 16;
        endLoad(load, roll < failures ? Ending::fails : roll == 15 ? Ending::abandoned : Ending::succeeds);
    }
}

void GameTrial::updateUntilSettled() {
    constexpr int mostUpdates = 6000;
    for (int count = 0; count == 0 || !engine().statistics().settled() || engine().statistics().unconfirmedFrees > 0;
         ++count) {
        require(count < mostUpdates, "every run comes to rest");
        run_->ledger.confirmFrees();
        for (const Event& load : std::vector(run_->ledger.running())) {
            endLoad(load, Ending::succeeds);
        }
        update(std::chrono::milliseconds(100));
    }
}

void GameTrial::settle() {
    damaged_ = false;
    // A failure that is on its way would be too late for the retry.
    updateUntilSettled();
    engine().retryFailed();
    updateUntilSettled();
}

/// `update` holds a settled engine to doing nothing.
void GameTrial::checkStillness() {
    for (const int seconds : {0, 1, 20}) {
        run_->ledger.confirmFrees();
        update(std::chrono::seconds(seconds));
        require(engine().statistics().settled(), "an engine stays settled while nothing moves");
    }
}

void GameTrial::checkReadiness() const {
    for (const auto& [id, player] : players_) {
        const LoadProgress progress = run_->engine.playerProgress(player);
        require(run_->engine.surroundingsReady(player) && progress.done == progress.total,
                "a player is ready at rest, whatever it was granted");
        const Ground ground = run_->engine.ground(player);
        require(!ground.blank || ground.refused || ground.failed, "only refused or failed ground stays blank");
        require(!ground.refused || run_->engine.statistics().degraded > 0, "refused ground counts as degraded");
    }
}

void GameTrial::comeToRest() {
    updateUntilSettled();
    checkStillness();
    checkReadiness();

    settle();
    checkStillness();
    checkReadiness();
    run_->checker.checkAtRest(sizesAreAsDeclared());

    if (model_.tight()) {
        Budget raised = world().budget;
        raised.memory = roomToSpare;
        raised.loads = 40;
        setBudget(raised);
        settle();
        run_->checker.checkAtRest(sizesAreAsDeclared());
    }
}

void GameTrial::finish() {
    engine().shutDown();
    players_.clear();
    keepAlives_.clear();
    model_.players.clear();
    model_.demand = {.world = world(), .rangeScale = model_.demand.rangeScale};
    model_.gameRegions.assign(world().regions.size(), RegionState::unloaded);
    changed_ = true;
    updateUntilSettled();
    require(run_->ledger.empty() && engine().statistics().bytes == 0, "each load is freed in the end");
}

void GameTrial::redefine() {
    Renames renames;
    World edited = world();
    switch (pick(0, 6)) {
    case 0:
        edited = withOtherValues(edited);
        edited.budget.memory = world().budget.memory;
        break;
    case 1:
        edited = edited.assets.empty() ? edited : withOtherContent(edited);
        break;
    case 2:
        setRandomControl(edited, pickIndex(edited.groupings));
        break;
    case 3:
        for (Trigger& trigger : edited.triggers) {
            trigger = oneIn(2) ? randomTrigger(edited, trigger.name) : trigger;
        }
        std::ranges::reverse(edited.triggers);
        break;
    case 4:
        edited.budget = randomBudget();
        break;
    default:
        edited = restructured(edited, renames, lastName_);
    }
    repairRegions(edited, renames.groupings);
    repairControl(edited, renames);
    fitSpans(edited);
    accepted(engine().redefine(edited, renames));
    migrate(changeBetween(world(), edited, renames));
}

void GameTrial::reload() {
    engine().reload(pickIndex(world().groupings));
    migrate(changeBetween(world(), world(), {}));
}

void GameTrial::migrate(const WorldChange& change) {
    if (isTraced()) {
        std::cout << "the definition changes\n";
    }
    model_.migrate(change);
    run_->ledger.migrate(change);
    run_->checker.migrate();
    std::erase_if(keepAlives_, [this](const auto& entry) { return !model_.demand.keepAlives.contains(entry.first); });
    changed_ = true;
}

void GameTrial::restoreInPlace() {
    restore(engine().save());
}

void GameTrial::restoreIntoNewEngine() {
    const std::vector<std::uint8_t> saved = engine().save();
    run_ = std::make_unique<Run>(model_);
    managers_.clear();
    restore(saved);
}

void GameTrial::restore(const std::vector<std::uint8_t>& saved) {
    const Restored restored = accepted(engine().restore(saved));
    require(restored.skipped.empty() && restored.players.size() == players_.size() &&
                restored.keepAlives.size() == keepAlives_.size(),
            "the same world has all that was saved");
    for (auto& [id, player] : players_) {
        player = restored.players.at(indexNamed(restored.players, playerName(id))).id;
    }
    for (auto& [id, keepAlive] : keepAlives_) {
        keepAlive = restored.keepAlives.at(indexNamed(restored.keepAlives, model_.demand.keepAlives.at(id).name)).id;
    }
    changed_ = true;
    if (!model_.demand.scriptChanges.empty() || !model_.demand.scriptUsers.empty()) {
        update(Time{0}); // a save has netted what scripts changed, which the model does only in a tally
    }
}

} // namespace farfield::model
