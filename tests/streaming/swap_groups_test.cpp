// The scheduler's swap groups. No key of the world file asks for one, so these tests form them as a resolver would.
#include "engine_state.h"
#include "streaming/model/check_property.h"
#include "streaming/model/random_world.h"
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <set>

namespace farfield::testing {
namespace {

using detail::OnFailure;
using detail::SwapId;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Cells = std::vector<detail::Scheduler::CellAddress>;

World twoGroupings() {
    World world = landWith("[{pool: {kind: lru, capacity: 2}}, {}]");
    world.regions = {{.name = "first", .cells = {{{{2, 2}, {1, 1}}, "ruins"}}}};
    world.groupings.push_back(world.groupings[0]);
    world.groupings[1].name = "ruins";
    return world;
}

/// Cell 1,1 of the first grouping is shown at LOD 2, and is about to give way to 2,1 and 2,2 of the second.
class SwapGroups : public ::testing::Test {
protected:
    void SetUp() override {
        host.addUsers(2, only(1, 1));
        host.settle();
    }

    SwapId beginSwap(OnFailure onFailure = OnFailure::keepShown) {
        host.removeUsers(2, only(1, 1));
        host.engine.addUsers({1, 1, {{2, 1}, {2, 2}}});
        return scheduler.beginSwap(Cells{{0, {1, 1}}, {1, {2, 1}}, {1, {2, 2}}}, onFailure);
    }

    void finishOne() {
        host.engine.finishLoad(host.running.at(0).set);
        host.running.erase(host.running.begin());
    }

    /// Returns the events of the update that gave the warning.
    std::vector<std::string> failForGood() {
        std::vector<std::string> events;
        while (host.warnings.empty()) {
            host.failAll();
            events = host.update();
        }
        return events;
    }

    World world = twoGroupings();
    ManualHost host{world};
    detail::Scheduler& scheduler = detail::EngineState::of(host.engine).scheduler;
};

TEST_F(SwapGroups, KeepWhatIsShownUntilTheLastSetHasLoaded) {
    const SwapId swap = beginSwap();
    EXPECT_THAT(host.update(), ElementsAre("load 2,1 lod 1", "load 2,2 lod 1"));
    finishOne();
    EXPECT_THAT(host.update(), IsEmpty());
    EXPECT_EQ(host.engine.cell(1, {2, 1}).value_or(WorldCell{}).progress, Progress::ready);
    finishOne();
    EXPECT_THAT(host.update(),
                ElementsAre("detach 1,1 lod 2", "attach 2,1 lod 1", "attach 2,2 lod 1", "free 1,1 lod 2"));
    EXPECT_FALSE(scheduler.isSwapPending(swap));
    EXPECT_EQ(host.engine.statistics().worldCells, 2);
}

TEST_F(SwapGroups, LoadWithTheNeedOfTheirNeediestCell) {
    world.budget.loads = 2;
    ASSERT_TRUE(host.engine.redefine(world));
    host.addUsers(1, only(9, 9), 5);
    host.engine.addUsers({1, 1, only(2, 2), 1, 6});
    beginSwap();
    EXPECT_THAT(host.update(), ::testing::UnorderedElementsAre("load 2,1 lod 1", "load 2,2 lod 1"));
}

TEST_F(SwapGroups, ExceedTheAttachBudgetOnlyAsTheOneAttachOfAnUpdate) {
    world.budget.attaches = 1;
    ASSERT_TRUE(host.engine.redefine(world));
    host.addUsers(1, only(9, 9), -1);
    beginSwap();
    host.update();
    host.finishAll();
    EXPECT_THAT(host.update(),
                ElementsAre("detach 1,1 lod 2", "attach 2,1 lod 1", "attach 2,2 lod 1", "free 1,1 lod 2"));
    EXPECT_THAT(host.update(), ElementsAre("attach 9,9 lod 1"));
}

TEST_F(SwapGroups, WaitForAnUpdateWithRoomInTheAttachBudget) {
    world.budget.attaches = 2;
    ASSERT_TRUE(host.engine.redefine(world));
    host.addUsers(1, only(9, 9), 1);
    beginSwap();
    host.update();
    host.finishAll();
    EXPECT_THAT(host.update(), ElementsAre("attach 9,9 lod 1"));
    EXPECT_EQ(host.engine.nextDeadline(), host.now);
    EXPECT_EQ(host.update().size(), 4U);
}

TEST_F(SwapGroups, CanKeepWhatIsShownAfterAFailureUntilARetryWorks) {
    host.engine.loadRegion("first");
    beginSwap(OnFailure::keepShown);
    host.update();
    finishOne();
    EXPECT_THAT(failForGood(), ElementsAre("free 2,2 lod 1"));
    EXPECT_TRUE(host.engine.statistics().settled());
    EXPECT_TRUE(host.engine.regionReady("first"));
    EXPECT_EQ(host.at({1, 1}).shownLod, 2);
    host.engine.retryFailed();
    EXPECT_THAT(host.update(), ElementsAre("load 2,2 lod 1"));
    EXPECT_FALSE(host.engine.regionReady("first"));
    finishOne();
    EXPECT_EQ(host.update().size(), 4U);
}

TEST_F(SwapGroups, CanGoAheadWithoutASetThatFailed) {
    beginSwap(OnFailure::swapAnyway);
    host.update();
    finishOne();
    EXPECT_THAT(failForGood(), ElementsAre("free 2,2 lod 1", "detach 1,1 lod 2", "attach 2,1 lod 1", "free 1,1 lod 2"));
}

TEST_F(SwapGroups, StopWaitingForACellThatIsNoLongerWanted) {
    beginSwap();
    host.update();
    finishOne();
    host.engine.removeUsers({1, 1, only(2, 2)});
    EXPECT_THAT(host.update(),
                ElementsAre("cancel 2,2 lod 1", "detach 1,1 lod 2", "attach 2,1 lod 1", "free 1,1 lod 2"));
}

TEST_F(SwapGroups, LeaveEachCellToItselfWhenCancelled) {
    const SwapId swap = beginSwap();
    host.update();
    finishOne();
    host.update();
    scheduler.cancelSwap(swap);
    EXPECT_THAT(host.update(), ElementsAre("detach 1,1 lod 2", "free 1,1 lod 2", "attach 2,1 lod 1"));
}

/// Random users, groups and load endings on a few cells of two groupings.
class SwapTrial {
public:
    void step() {
        for (int left = model::pick(0, 3); left > 0; --left) {
            const Key cell = anyCell();
            const ScriptUsers users{cell.first, model::pick(1, 2), {cell.second, cell.second}, 1, model::pick(0, 1)};
            model::oneIn(2) ? host_.engine.addUsers(users) : host_.engine.removeUsers(users);
        }
        changeGroups();
        std::erase_if(host_.running, [this](const Event& load) {
            const int roll = model::pick(0, 3);
            return roll != 0 && (roll == 1 ? host_.engine.finishLoad(load.set) : host_.engine.failLoad(load.set));
        });
        update();
    }

    void finish() {
        do {
            host_.finishAll();
            host_.engine.retryFailed();
            update();
        } while (!host_.engine.statistics().settled());
        RC_ASSERT(groups_.empty());
        for (const WorldCell& cell : host_.engine.cells()) {
            RC_ASSERT(cell.shownLod == cell.wantedLod);
        }
        host_.engine.shutDown();
        host_.settle();
        RC_ASSERT(host_.engine.statistics().bytes == 0U);
    }

private:
    using Key = std::pair<int, EndlessCell>;
    struct Group {
        SwapId id;
        std::set<Key> cells;
        OnFailure onFailure;
    };

    static World randomBudgets() {
        World world = twoGroupings();
        world.budget = {.loads = model::pick(1, 6), .attaches = model::pick(1, 4)};
        return world;
    }
    static Key anyCell() { return {model::pick(0, 1), {1, model::pick(6, 11)}}; }
    detail::Scheduler& scheduler() { return detail::EngineState::of(host_.engine).scheduler; }

    void changeGroups() {
        if (model::oneIn(30)) {
            host_.engine.reload(0);
            groups_.clear();
        } else if (!groups_.empty() && model::oneIn(12)) {
            scheduler().cancelSwap(groups_.back().id);
            groups_.pop_back();
        }
        Group group{.onFailure = model::oneIn(2) ? OnFailure::keepShown : OnFailure::swapAnyway};
        Cells cells;
        for (int left = model::oneIn(3) ? model::pick(1, 6) : 0; left > 0; --left) {
            const Key cell = anyCell();
            const auto holdsIt = [&cell](const Group& other) { return other.cells.contains(cell); };
            if (std::none_of(groups_.begin(), groups_.end(), holdsIt) && group.cells.insert(cell).second) {
                cells.push_back({cell.first, cell.second});
            }
        }
        if (!cells.empty()) {
            group.id = scheduler().beginSwap(cells, group.onFailure);
            groups_.push_back(group);
        }
    }

    /// A group's cells show no change before it swaps, and afterwards each shows what it wants.
    void update() {
        host_.update(std::chrono::milliseconds(100));
        std::erase_if(groups_, [this](const Group& group) {
            const bool swapped = !scheduler().isSwapPending(group.id);
            for (const Event& event : host_.events) {
                RC_ASSERT(swapped || !group.cells.contains({event.grouping, event.cell}) ||
                          (event.kind != EventKind::attach && event.kind != EventKind::detach));
            }
            for (const auto& [grouping, index] : swapped ? group.cells : std::set<Key>{}) {
                const WorldCell cell = host_.engine.cell(grouping, index).value_or(WorldCell{});
                RC_ASSERT(cell.shownLod == cell.wantedLod ||
                          (cell.progress == Progress::failed && group.onFailure == OnFailure::swapAnyway));
            }
            return swapped;
        });
    }

    ManualHost host_{randomBudgets()};
    std::vector<Group> groups_;
};

TEST(Properties, ASwapGroupChangesAllAtOnceOrNotAtAll) {
    model::checkProperty([] {
        SwapTrial trial;
        for (int left = model::pick(10, 80); left > 0; --left) {
            trial.step();
        }
        trial.finish();
    });
}

} // namespace
} // namespace farfield::testing
