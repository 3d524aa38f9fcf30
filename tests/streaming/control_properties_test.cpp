// All that a shipping game controls, mixed with spans, assets, pools, failures and changed definitions.
#include "streaming/model/check_property.h"
#include "streaming/model/game_trial.h"
#include "streaming/model/random_control.h"
#include "streaming/model/result_text.h"

namespace farfield::model {
namespace {

using Changes = std::vector<void (GameTrial::*)()>;

/// Several changes may fall between two updates, because that is where state goes stale.
void play(GameTrial& trial, const Changes& changes = {}) {
    for (int left = pick(5, 50); left > 0; --left) {
        trial.act();
        for (int count = !changes.empty() && oneIn(5) ? pick(1, 2) : 0; count > 0; --count) {
            if (oneIn(3)) {
                trial.change();
            }
            (trial.*changes[pickIndex(changes)])();
        }
    }
}

void playToTheEnd(GameTrial& trial, const Changes& changes = {}) {
    play(trial, changes);
    if (!oneIn(5)) {
        trial.comeToRest();
    }
    trial.finish();
}

TEST(ControlProperties, EveryUpdateKeepsTheRulesAndEveryRunComesToRest) {
    checkProperty([] {
        GameTrial trial(randomControlledWorld());
        playToTheEnd(trial);
    });
}

TEST(ControlProperties, ATightBudgetWithOneLoadAtATimeNeverDeadlocks) {
    checkProperty([] {
        GameTrial trial(randomControlledWorld());
        play(trial);
        trial.settle();
        Budget budget = randomBudget();
        budget.hard = true;
        budget.loads = 1;
        budget.memory = 1 + trial.engine().statistics().bytes * pick(1, 9) / 10;
        trial.setBudget(budget);
        playToTheEnd(trial);
    });
}

TEST(ControlProperties, TheRulesHoldThroughChangedDefinitionsAndManagers) {
    checkProperty([] {
        GameTrial trial(randomControlledWorld());
        playToTheEnd(trial,
                     {&GameTrial::redefine, &GameTrial::redefine, &GameTrial::reload, &GameTrial::changeManager});
    });
}

TEST(ControlProperties, AGameGoesOnFromItsSaveAsIfNothingHadHappened) {
    checkProperty([] {
        GameTrial trial(randomControlledWorld());
        playToTheEnd(trial, {&GameTrial::restoreIntoNewEngine, &GameTrial::restoreInPlace, &GameTrial::redefine});
    });
}

/// The LOD of each block that is shown because it is wanted.
std::map<CellKey, int> wantedAndShown(const Engine& engine) {
    std::map<CellKey, int> lods;
    for (const WorldCell& cell : engine.cells()) {
        if (cell.wantedLod != 0) {
            lods[{cell.grouping, cell.cell, cell.span}] = cell.shownLod;
        }
    }
    return lods;
}

void settleAlone(Engine& engine) {
    for (int count = 0; count == 0 || !engine.statistics().settled(); ++count) {
        require(count < 6000, "a restored game comes to rest");
        const Update update = engine.update(std::chrono::milliseconds(100 * count));
        for (const Event& event : std::vector(update.events.begin(), update.events.end())) {
            if (event.kind == EventKind::load || event.kind == EventKind::loadAsset) {
                engine.finishLoad(event.set);
            }
        }
    }
}

TEST(ControlProperties, ASaveInMidFlightSettlesToTheSameCellsAndADamagedOneIsRefused) {
    checkProperty([] {
        GameTrial trial(randomControlledWorld());
        play(trial);
        trial.change();
        if (!trial.sizesAreAsDeclared()) {
            trial.setBudget({.loads = 40}); // what a hard budget grants would depend on what had been loaded
        }
        const std::vector<std::uint8_t> saved = trial.engine().save();
        Engine copy = accepted(Engine::create(trial.world()));
        accepted(copy.restore(saved));
        settleAlone(copy);

        const std::vector<std::uint8_t> before = copy.save();
        std::vector<std::uint8_t> damaged = saved;
        damaged[pickIndex(damaged)] ^= static_cast<std::uint8_t>(pick(1, 255));
        require(!copy.restore(damaged), "damaged bytes are refused");
        require(!copy.restore(std::span(saved).first(pickIndex(saved))), "bytes that are cut short are refused");
        require(copy.save() == before && copy.statistics().settled(), "a refused save changes nothing");

        trial.settle();
        require(wantedAndShown(copy) == wantedAndShown(trial.engine()), "a restored game settles to the same cells");
        require(copy.statistics().degraded == trial.engine().statistics().degraded, "and degrades as much");
    });
}

TEST(ControlProperties, TheCommandsAloneReplayARun) {
    checkProperty([] {
        GameTrial trial(randomControlledWorld());
        Engine replay = accepted(Engine::create(trial.world()));
        setCommandListener(trial.engine(), [&replay](const Command& command, const CommandResult& result) {
            require(std::visit(ResultText{}, applyCommand(replay, command)) == std::visit(ResultText{}, result),
                    "a command has the same result in a replay");
        });
        play(trial, {&GameTrial::redefine, &GameTrial::reload, &GameTrial::restoreInPlace});
        require(replay.save() == trial.engine().save(), "a replay ends with the same demand");
        require(replay.statistics().loads == trial.engine().statistics().loads, "a replay makes the same loads");
    });
}

} // namespace
} // namespace farfield::model
