#include "capi/c_game.h"

#include <map>

namespace farfield::testing {
namespace {

std::vector<char> saveOf(const CGame& game) {
    std::size_t count = 0;
    EXPECT_EQ(farfield_save(game.world, nullptr, 0, &count), FARFIELD_TOO_SMALL);
    std::vector<char> bytes(count);
    EXPECT_C_OK(farfield_save(game.world, bytes.data(), bytes.size(), &count));
    return bytes;
}

/// The entries, by their texts.
std::map<std::string, farfield_restored> restoreInto(const CGame& game, const std::vector<char>& bytes) {
    int count = 0;
    EXPECT_C_OK(farfield_restore(game.world, bytes.data(), bytes.size(), &count));
    std::map<std::string, farfield_restored> entries;
    farfield_restored entry{.size = sizeof(entry)};
    for (int index = 0; index < count; ++index) {
        EXPECT_C_OK(farfield_get_restored(game.world, index, &entry));
        entries.emplace(entry.text, entry);
    }
    EXPECT_EQ(farfield_get_restored(game.world, count, &entry), FARFIELD_NOT_FOUND);
    return entries;
}

/// What is shown, and then what is preloaded.
std::vector<std::array<std::int64_t, 5>> cellsOf(const CGame& game) {
    std::vector<std::array<std::int64_t, 5>> cells;
    for (const int list : {FARFIELD_LIST_WORLD_CELLS, FARFIELD_LIST_PRELOADED}) {
        for (const farfield_listed_cell& cell : game.list(list)) {
            cells.push_back({list, cell.grouping, cell.cell.row, cell.cell.column, cell.lod});
        }
    }
    return cells;
}

TEST(CSavedGames, OneFromMidFlightSettlesToTheSameCells) {
    CGame first;
    const farfield_player hero = first.spawnHero();
    const farfield_player_options options{
        .size = sizeof(options), .preset = "hero", .name = "guest", .position = {50, 0, 50}};
    farfield_player guest{};
    EXPECT_C_OK(farfield_create_player(first.world, &options, &guest));
    const farfield_keep_alive_options box{.size = sizeof(box), .lod = 2, .position = {1150, 0, 50}, .name = "cart"};
    farfield_keep_alive cart{};
    EXPECT_C_OK(farfield_add_keep_alive(first.world, &box, &cart));
    const farfield_users users{sizeof(users), CGame::rooms, 1, 1, 0, {9, 9, 1}, {9, 10, 1}};
    EXPECT_C_OK(farfield_add_users(first.world, &users));
    EXPECT_C_OK(farfield_load_region(first.world, "square"));
    first.settle();
    EXPECT_C_OK(farfield_set_blueprint(first.world, hero, CGame::land, "driver"));
    EXPECT_C_OK(farfield_turn_player(first.world, hero, 180));
    EXPECT_C_OK(farfield_move_player(first.world, hero, {750, 0, 950}, {}));
    EXPECT_C_OK(farfield_set_switch(first.world, "village", "ruined"));
    EXPECT_C_OK(farfield_set_range_scale(first.world, 0.75));
    first.frame();
    ASSERT_GT(first.statistics().running, 0);
    ASSERT_EQ(first.statistics().switching, 1);

    CGame second;
    const farfield_player earlier = second.spawnHero();
    const std::map<std::string, farfield_restored> entries = restoreInto(second, saveOf(first));
    first.settle();
    second.settle();
    EXPECT_EQ(cellsOf(second), cellsOf(first));
    EXPECT_EQ(second.statistics().preloaded, 3);
    EXPECT_EQ(second.statistics().bytes, first.statistics().bytes);
    EXPECT_EQ(farfield_remove_player(second.world, earlier), FARFIELD_STALE_HANDLE);

    ASSERT_EQ(entries.size(), 3U);
    EXPECT_C_OK(farfield_remove_player(first.world, guest));
    EXPECT_C_OK(farfield_remove_player(second.world, entries.at("guest").player));
    EXPECT_C_OK(farfield_move_keep_alive(first.world, cart, {1150, 0, 250}));
    EXPECT_C_OK(farfield_move_keep_alive(second.world, entries.at("cart").keep_alive, {1150, 0, 250}));
    first.settle();
    second.settle();
    EXPECT_EQ(cellsOf(second), cellsOf(first));
    EXPECT_EQ(second.statistics().preloaded, 0);
}

TEST(CSavedGames, SayWhatAnotherWorldLacks) {
    const CGame village;
    EXPECT_C_OK(farfield_load_region(village.world, "cellar"));
    const CGame other("export-1.json");
    int mentions = 0;
    for (const auto& [text, entry] : restoreInto(other, saveOf(village))) {
        EXPECT_EQ(entry.player.id | entry.keep_alive.id, 0U) << text;
        mentions += text.find("'cellar'") != std::string::npos ? 1 : 0;
    }
    EXPECT_EQ(mentions, 1);
}

TEST(CSavedGames, OneThatIsCutShortChangesNothing) {
    const CGame game;
    const farfield_player hero = game.spawnHero();
    const std::vector<char> bytes = saveOf(game);
    int count = 0;
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        EXPECT_EQ(farfield_restore(game.world, bytes.data(), length, &count), FARFIELD_BAD_FILE) << length;
    }
    EXPECT_EQ(farfield_restore(game.world, bytes.data(), bytes.size(), nullptr), FARFIELD_INVALID_ARGUMENT);
    EXPECT_EQ(saveOf(game), bytes);
    EXPECT_C_OK(farfield_remove_player(game.world, hero));
}

} // namespace
} // namespace farfield::testing
