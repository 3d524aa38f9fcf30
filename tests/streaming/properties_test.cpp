#include "farfield/streaming/commands.h"
#include "farfield/streaming/pattern_weight.h"
#include "streaming/model/check_property.h"
#include "streaming/model/random_content.h"
#include "streaming/model/result_text.h"
#include "streaming/model/trial.h"

namespace farfield::model {
namespace {

/// Several changes may fall between two updates, because that is where state goes stale.
void runWith(Trial& trial, const std::vector<void (Trial::*)()>& changes) {
    for (int left = pick(5, 40); left > 0; --left) {
        trial.act();
        for (int count = oneIn(4) ? pick(1, 3) : 0; count > 0; --count) {
            (trial.*changes[pickIndex(changes)])();
        }
    }
    trial.settle();
    trial.finish();
}

const std::vector everyChange{&Trial::editValues,    &Trial::restructure,   &Trial::restructure,  &Trial::reload,
                              &Trial::changeManager, &Trial::changeManager, &Trial::beginShutDown};

TEST(Properties, EveryUpdateKeepsTheRules) {
    checkProperty([] {
        Trial trial(randomWorld());
        for (int left = pick(5, 50); left > 0; --left) {
            trial.act();
        }
        if (oneIn(2)) {
            trial.settle();
        }
        trial.finish();
    });
}

TEST(Properties, TheRulesHoldThroughChangedValuesAndReloads) {
    checkProperty([] {
        Trial trial(randomWorld());
        runWith(trial, {&Trial::editValues, &Trial::editValues, &Trial::reload});
    });
}

TEST(Properties, TheRulesHoldThroughRestructuredWorldsManagersAndShutdowns) {
    checkProperty([] {
        Trial trial(randomWorld());
        runWith(trial, everyChange);
    });
}

TEST(Properties, AssetsAreLoadedFirstFreedOnceAndCountedOnce) {
    checkProperty([] {
        Trial trial(randomWorldWithContent());
        for (int left = pick(5, 60); left > 0; --left) {
            trial.act();
        }
        if (oneIn(2)) {
            trial.settle();
        }
        trial.finish();
    });
}

TEST(Properties, TheRulesOfAssetsHoldThroughEveryChange) {
    checkProperty([] {
        Trial trial(randomWorldWithContent());
        std::vector changes = everyChange;
        changes.insert(changes.end(), everyChange.size(), &Trial::editContent);
        runWith(trial, changes);
    });
}

/// The LOD of each cell in some boxes, which must not overlap.
std::map<EndlessCell, int> lodsOfCells(const std::vector<LodBlock>& boxes) {
    std::map<EndlessCell, int> lods;
    for (const LodBlock& box : boxes) {
        forEachCell(box.cells, [&](const EndlessCell& cell) {
            require(lods.emplace(cell, box.lod).second, "wanted boxes never overlap", {0, cell});
        });
    }
    return lods;
}

TEST(Properties, WantedBlocksAreWhatTheEngineWouldShow) {
    checkProperty([] {
        DemandModel model{oneIn(2) ? randomWorldWithContent() : randomWorld()};
        const Grouping& grouping = model.world.groupings[0];
        const Grid grid(model.world, grouping);
        std::vector<LodBlock> claims;
        for (int player = pick(1, 3); player > 0; --player) {
            const int blueprint = pickIndex(model.world.blueprints);
            const Vec3 position = randomPosition();
            model.players[player] = {.position = position, .views = {{0, Viewpoint{blueprint}}}};
            const std::vector<LodBlock> own = claimsAt(model.world.blueprints[blueprint], grouping, grid, position);
            claims.insert(claims.end(), own.begin(), own.end());
        }
        for (int left = pick(0, 4); left > 0; --left) {
            claims.push_back({BlueprintCells{randomBox(-6, 12)}.offsets(), pick(1, lodCount)});
            model.scriptChanges.push_back({0, claims.back().lod, claims.back().cells});
        }
        model.tally();
        WantedModel wanted(model);
        wanted.resolve();
        std::vector<LodBlock> expected;
        for (const auto& [block, lod] : wanted.blocks()) {
            expected.push_back({model.cellsOf(block), lod});
        }
        RC_ASSERT(static_cast<bool>(lodsOfCells(wantedBlocks(grouping, grid, claims)) == lodsOfCells(expected)));
    });
}

TEST(Properties, TheCommandsAloneReplayARun) {
    checkProperty([] {
        Trial trial(oneIn(2) ? randomWorldWithContent() : randomWorld());
        Engine replay = std::move(*Engine::create(trial.world()));
        int updates = 0;
        setCommandListener(trial.engine(), [&](Command command, const CommandResult& result) {
            if (auto* set = std::get_if<commands::SetChunkManager>(&command); set != nullptr && set->manager) {
                set->manager = std::make_shared<TestManager>(dynamic_cast<TestManager&>(*set->manager));
            }
            updates += std::holds_alternative<commands::Update>(command) ? 1 : 0;
            RC_ASSERT(std::visit(ResultText{}, applyCommand(replay, std::move(command))) ==
                      std::visit(ResultText{}, result));
        });
        runWith(trial, everyChange);
        RC_ASSERT(updates >= 5 && replay.statistics().loads == trial.engine().statistics().loads);
    });
}

} // namespace
} // namespace farfield::model
