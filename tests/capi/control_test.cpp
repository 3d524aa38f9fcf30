#include "capi/c_game.h"

#include <cmath>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class CControl : public ::testing::Test, public CGame {
protected:
    using Count = std::pair<std::int64_t, std::int64_t>;

    farfield_budget budget() const {
        farfield_budget limits{.size = sizeof(limits)};
        EXPECT_C_OK(farfield_get_budget(world, &limits));
        return limits;
    }
    int ground(farfield_player player) const {
        int flags = -1;
        EXPECT_C_OK(farfield_get_ground(world, player, &flags));
        return flags;
    }
    int regionState(const char* name) const {
        int state = -1;
        EXPECT_C_OK(farfield_get_region_state(world, name, &state));
        return state;
    }
    Count progress(const char* region) const {
        Count sets;
        EXPECT_C_OK(farfield_get_region_progress(world, region, &sets.first, &sets.second));
        return sets;
    }
    Count progress(farfield_player player) const {
        Count sets;
        EXPECT_C_OK(farfield_get_player_progress(world, player, &sets.first, &sets.second));
        return sets;
    }
    int shownLod(std::int64_t row, std::int64_t column) const {
        farfield_cell_info info{.size = sizeof(info)};
        EXPECT_C_OK(farfield_get_cell(world, land, {row, column, 1}, &info));
        return info.shown_lod;
    }
};

TEST_F(CControl, KnowsTheFeaturesThatItsExportsRequire) {
    const std::string text = readFile(sourceFolder() / "tests/released/control-1/export.json");
    for (const char* feature : {"switches", "triggers"}) {
        EXPECT_THAT(text.substr(0, text.find("\"name\"")), HasSubstr(feature));
        EXPECT_EQ(farfield_has_feature(feature), 1);
    }
    EXPECT_EQ(farfield_has_feature("objects"), 1);
    EXPECT_EQ(farfield_has_feature("weather"), 0);
    EXPECT_EQ(farfield_has_feature(nullptr), 0);
}

TEST_F(CControl, ALoadGivesItsBytesAndUrgency) {
    const farfield_player_options options{
        .size = sizeof(options), .priority = 5, .preset = "hero", .position = {550, 0, 550}};
    farfield_player player{};
    EXPECT_C_OK(farfield_create_player(world, &options, &player));
    settle();
    int loads = 0;
    for (const farfield_event& event : history) {
        const bool isLoad = event.kind == FARFIELD_EVENT_LOAD;
        loads += isLoad ? 1 : 0;
        EXPECT_EQ(event.bytes, !isLoad ? 0U : event.lod == 1 ? 1000U : 100U);
        EXPECT_EQ(event.priority, isLoad ? 5 : 0);
        EXPECT_EQ(event.urgent, isLoad && event.cell.row == 6 && event.cell.column == 6 ? 1 : 0);
    }
    EXPECT_GE(loads, 25);
}

TEST_F(CControl, AKeepAliveHasAPriority) {
    const farfield_keep_alive_options options{
        .size = sizeof(options), .grouping = houses, .lod = 1, .position = {50, 0, 50}, .priority = -7};
    farfield_keep_alive cart{};
    EXPECT_C_OK(farfield_add_keep_alive(world, &options, &cart));
    frame();
    ASSERT_EQ(eventsOf(FARFIELD_EVENT_LOAD).size(), 1U);
    EXPECT_EQ(eventsOf(FARFIELD_EVENT_LOAD)[0].priority, -5) << "with its grouping's";
    EXPECT_EQ(eventsOf(FARFIELD_EVENT_LOAD)[0].urgent, 0);
}

TEST_F(CControl, APlayersGroundAndProgressFollowItsLoads) {
    const farfield_player hero = spawnHero();
    EXPECT_EQ(progress(hero), Count(0, 1));
    frame();
    EXPECT_EQ(ground(hero) & FARFIELD_GROUND_BLANK, FARFIELD_GROUND_BLANK);
    EXPECT_EQ(progress(hero), Count(0, 25));
    settle();
    EXPECT_EQ(ground(hero), 0);
    EXPECT_EQ(progress(hero), Count(25, 25));
    EXPECT_C_OK(farfield_teleport_player(world, hero, {750, 0, 550}));
    frame();
    EXPECT_EQ(ground(hero), FARFIELD_GROUND_COARSE);

    int flags = 0;
    std::int64_t done = 0;
    EXPECT_EQ(farfield_get_player_progress(world, hero, &done, nullptr), FARFIELD_INVALID_ARGUMENT);
    EXPECT_EQ(farfield_get_ground(world, {}, &flags), FARFIELD_STALE_HANDLE);
}

TEST_F(CControl, APlayerStartsWithAHeadingAndTurns) {
    farfield_player_options options{.size = sizeof(options), .position = {550, 0, 550}, .heading = 90};
    farfield_player driver{};
    EXPECT_EQ(farfield_create_player(world, &options, &driver), FARFIELD_INVALID_ARGUMENT);
    options.preset = "nobody";
    EXPECT_EQ(farfield_create_player(world, &options, &driver), FARFIELD_NOT_FOUND);
    options.preset = nullptr;
    options.name = "driver";
    EXPECT_C_OK(farfield_create_player(world, &options, &driver));
    EXPECT_C_OK(farfield_set_blueprint(world, driver, land, "driver"));
    settle();
    EXPECT_EQ(std::pair(shownLod(6, 10), shownLod(10, 6)), std::pair(1, 0));
    EXPECT_C_OK(farfield_turn_player(world, driver, -360));
    settle();
    EXPECT_EQ(std::pair(shownLod(6, 10), shownLod(10, 6)), std::pair(0, 1));
    EXPECT_EQ(farfield_turn_player(world, driver, NAN), FARFIELD_INVALID_ARGUMENT);
}

TEST_F(CControl, ListsCellsIntoStructsOfAnySize) {
    EXPECT_TRUE(list().empty());
    EXPECT_C_OK(farfield_load_region(world, "inn"));
    frame();
    EXPECT_EQ(list().at(0).progress, FARFIELD_PROGRESS_LOADING);
    EXPECT_C_OK(farfield_set_user_data(world, eventsOf(FARFIELD_EVENT_LOAD).at(0).set, this));
    settle();
    const std::vector<farfield_listed_cell> cells = list();
    ASSERT_EQ(cells.size(), 2U);
    const farfield_listed_cell& cell = cells[1];
    EXPECT_EQ(std::tie(cell.grouping, cell.cell.column, cell.min.x, cell.max.x), std::tuple(3, 2, 100, 200));
    EXPECT_EQ(std::tie(cell.span, cell.lod, cell.wanted_lod, cell.bytes), std::tuple(1, 1, 1, 300U));
    EXPECT_EQ(cells[0].user_data, this);

    for (const std::uint32_t words : {2U, 40U}) {
        std::vector<std::uint32_t> memory(2 * words + 1, 99);
        memory[0] = 4 * words;
        std::size_t count = 0;
        auto* items = reinterpret_cast<farfield_listed_cell*>(memory.data());
        EXPECT_EQ(farfield_list_cells(world, FARFIELD_LIST_WORLD_CELLS, items, 1, &count), FARFIELD_TOO_SMALL);
        EXPECT_C_OK(farfield_list_cells(world, FARFIELD_LIST_WORLD_CELLS, items, count, &count));
        EXPECT_EQ(std::tie(memory[words], memory[words + 1], memory.back()), std::tuple(4 * words, 3U, 99U));
        EXPECT_EQ(memory[words - 1], words == 2 ? 3U : 0U);
        EXPECT_EQ(farfield_list_cells(world, 3, items, 2, &count), FARFIELD_INVALID_ARGUMENT);
        EXPECT_EQ(farfield_list_cells(world, FARFIELD_LIST_WORLD_CELLS, nullptr, 2, &count), FARFIELD_INVALID_ARGUMENT);
    }
}

TEST_F(CControl, APreloadedRegionShowsWithoutALoad) {
    EXPECT_EQ(regionState("cellar"), FARFIELD_REGION_UNLOADED);
    EXPECT_EQ(progress("cellar"), Count(0, 1));
    EXPECT_C_OK(farfield_preload_region(world, "cellar"));
    frame();
    EXPECT_EQ(regionState("cellar"), FARFIELD_REGION_PRELOADED);
    EXPECT_EQ(eventsOf(FARFIELD_EVENT_LOAD).at(0).priority, INT32_MIN);
    EXPECT_EQ(progress("cellar"), Count(0, 3));
    settle();
    EXPECT_EQ(progress("cellar"), Count(3, 3));
    EXPECT_EQ(std::tuple(statistics().preloaded, statistics().shown, statistics().bytes), std::tuple(3, 0, 900U));
    const farfield_listed_cell hidden = list(FARFIELD_LIST_PRELOADED).at(2);
    EXPECT_EQ(std::tie(hidden.cell.row, hidden.cell.column, hidden.lod, hidden.bytes), std::tuple(2, 3, 1, 300U));

    EXPECT_C_OK(farfield_load_region(world, "cellar"));
    frame();
    EXPECT_EQ(eventsOf(FARFIELD_EVENT_ATTACH).size(), 3U);
    EXPECT_EQ(events.size(), 3U);
    EXPECT_EQ(list().at(2).set.id, hidden.set.id);
    EXPECT_EQ(regionState("cellar"), FARFIELD_REGION_LOADED);
    EXPECT_EQ(farfield_preload_region(world, "attic"), FARFIELD_NOT_FOUND);
}

TEST_F(CControl, NamesTheTriggersThatAPlayerIsInside) {
    const farfield_player hero = spawnHero();
    frame();
    const char* name = nullptr;
    std::size_t count = 9;
    EXPECT_C_OK(farfield_get_player_triggers(world, hero, nullptr, 0, &count));
    EXPECT_EQ(count, 0U);
    EXPECT_C_OK(farfield_move_player(world, hero, {50, 0, 50}, {}));
    settle();
    EXPECT_EQ(farfield_get_player_triggers(world, hero, nullptr, 0, &count), FARFIELD_TOO_SMALL);
    EXPECT_C_OK(farfield_get_player_triggers(world, hero, &name, 1, &count));
    EXPECT_STREQ(name, "inn-door");
    EXPECT_EQ(regionState("inn"), FARFIELD_REGION_LOADED);
    EXPECT_EQ(regionState("cellar"), FARFIELD_REGION_PRELOADED);
}

TEST_F(CControl, ASwitchSwapsItsGroupingsInOneUpdate) {
    EXPECT_C_OK(farfield_load_region(world, "square"));
    settle();
    const char* before = nullptr;
    const char* after = nullptr;
    EXPECT_C_OK(farfield_get_switch(world, "village", &before));
    EXPECT_C_OK(farfield_set_switch(world, "village", "ruined"));
    frame();
    EXPECT_C_OK(farfield_get_switch(world, "village", &after));
    EXPECT_THAT((std::vector<std::string>{before, after}), ElementsAre("whole", "ruined"));
    EXPECT_EQ(std::pair(statistics().switching, statistics().shown), std::pair(1, std::int64_t{2}));
    frame();
    EXPECT_EQ(eventsOf(FARFIELD_EVENT_DETACH).size(), 2U);
    EXPECT_EQ(eventsOf(FARFIELD_EVENT_ATTACH).size(), 3U);
    EXPECT_EQ(statistics().switching, 0);
    farfield_grouping info{.size = sizeof(info)};
    EXPECT_C_OK(farfield_get_grouping(world, houses, &info));
    EXPECT_EQ(std::tie(info.off, info.priority), std::tuple(1, 2));

    EXPECT_EQ(farfield_set_switch(world, "village", "sunk"), FARFIELD_NOT_FOUND);
    EXPECT_THAT(farfield_last_error(), HasSubstr("'sunk'"));
    EXPECT_EQ(farfield_get_switch(world, "town", &after), FARFIELD_NOT_FOUND);
    EXPECT_EQ(farfield_set_switch(world, "village", nullptr), FARFIELD_INVALID_ARGUMENT);
}

TEST_F(CControl, ALoweredBudgetDegradesAndWarns) {
    farfield_budget limits = budget();
    EXPECT_EQ(std::tie(limits.hard, limits.memory, limits.loads, limits.attaches, limits.releases, limits.frame_time),
              std::tuple(1, 1U << 20, 4, 0, 64, 0.05));
    const farfield_player hero = spawnHero();
    settle();
    limits.memory = 4000;
    EXPECT_C_OK(farfield_set_budget(world, &limits));
    settle();
    EXPECT_LE(statistics().bytes, 4000U);
    EXPECT_EQ(ground(hero), 0);
    const std::vector<farfield_listed_cell> degraded = list(FARFIELD_LIST_DEGRADED);
    ASSERT_FALSE(degraded.empty());
    EXPECT_EQ(statistics().degraded, std::ssize(degraded));
    for (const farfield_listed_cell& cell : degraded) {
        EXPECT_TRUE(cell.wanted_lod > 0 && (cell.lod == 0 || cell.lod > cell.wanted_lod));
        EXPECT_EQ(shownLod(cell.cell.row, cell.cell.column), cell.lod);
    }
    EXPECT_EQ(std::ranges::count(history, std::string("degraded"), &farfield_event::code), 1);

    limits.memory = 50;
    EXPECT_C_OK(farfield_set_budget(world, &limits));
    settle();
    EXPECT_EQ(ground(hero) & FARFIELD_GROUND_REFUSED, FARFIELD_GROUND_REFUSED);
}

TEST_F(CControl, RefusesABudgetThatIsOutOfRange) {
    for (farfield_budget wrong :
         std::vector<farfield_budget>{{.loads = 0}, {.loads = 1, .releases = -1}, {.loads = 1, .frame_time = NAN}}) {
        wrong.size = sizeof(wrong);
        EXPECT_EQ(farfield_set_budget(world, &wrong), FARFIELD_INVALID_ARGUMENT);
    }
    EXPECT_EQ(budget().loads, 4);
}

TEST_F(CControl, AnUpdateCostsNoMoreThanItsFrameTime) {
    const farfield_budget limits{.size = sizeof(limits), .loads = 9, .releases = 2, .frame_time = 0.0025};
    EXPECT_C_OK(farfield_set_budget(world, &limits));
    const farfield_users box{sizeof(box), land, 1, 1, 0, {1, 1, 1}, {1, 5, 1}};
    EXPECT_C_OK(farfield_add_users(world, &box));
    settle();
    EXPECT_C_OK(farfield_remove_users(world, &box));
    frame();
    EXPECT_EQ(std::tuple(statistics().releasing, statistics().settled), std::tuple(3, 0));
    EXPECT_DOUBLE_EQ(statistics().frame_time, 0.0005);
    settle();
    EXPECT_EQ(statistics().shown, 0);
}

TEST_F(CControl, ARangeScaleShrinksWhatPlayersAskForAndKeepsNamesValid) {
    farfield_grouping before{.size = sizeof(before)};
    farfield_grouping after = before;
    EXPECT_C_OK(farfield_get_grouping(world, land, &before));
    spawnHero();
    EXPECT_C_OK(farfield_set_range_scale(world, 0.5));
    settle();
    EXPECT_EQ(statistics().shown, 9);
    EXPECT_EQ(farfield_set_range_scale(world, 0), FARFIELD_INVALID_ARGUMENT);
    double scale = 0;
    EXPECT_C_OK(farfield_get_range_scale(world, &scale));
    EXPECT_EQ(scale, 0.5);
    EXPECT_C_OK(farfield_get_grouping(world, land, &after));
    EXPECT_TRUE(before.name == after.name);
}

} // namespace
} // namespace farfield::testing
