#include "farfield/farfield.h"
#include "support/files.h"

#include <gmock/gmock.h>

#include <thread>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class CLevel : public ::testing::Test {
protected:
    void SetUp() override { open(stored); }
    void TearDown() override { farfield_close(world); }

    void open(const std::filesystem::path& folder) {
        farfield_close(world);
        ASSERT_EQ(farfield_open((folder / "export.json").c_str(), &world), FARFIELD_OK) << farfield_last_error();
    }

    std::vector<farfield_event> update() {
        int count = 0;
        EXPECT_EQ(farfield_update(world, seconds += 0.1, &count), FARFIELD_OK);
        std::vector<farfield_event> events(count, {.size = sizeof(farfield_event)});
        for (int index = 0; index < count; ++index) {
            EXPECT_EQ(farfield_get_event(world, index, &events[index]), FARFIELD_OK);
        }
        return events;
    }

    /// Finishes every load but those of one asset. Returns the number of events of each kind.
    std::map<int, int> settle(int failingAsset = -2) {
        std::map<int, int> kinds;
        do {
            for (const farfield_event& event : update()) {
                ++kinds[event.kind];
                if (event.kind == FARFIELD_EVENT_LOAD || event.kind == FARFIELD_EVENT_LOAD_ASSET) {
                    EXPECT_EQ(event.asset == failingAsset ? farfield_fail_load(world, event.set, "it is lost")
                                                          : farfield_finish_load(world, event.set, 0),
                              FARFIELD_OK);
                } else if (event.kind == FARFIELD_EVENT_WARNING) {
                    warnings.emplace_back(event.code, event.message, event.asset);
                }
            }
        } while (statistics().settled == 0);
        return kinds;
    }

    farfield_statistics statistics() const {
        farfield_statistics totals{.size = sizeof(totals)};
        EXPECT_EQ(farfield_get_statistics(world, &totals), FARFIELD_OK);
        return totals;
    }
    int find(const char* name) const {
        int index = -1;
        EXPECT_EQ(farfield_find_asset(world, name, &index), FARFIELD_OK);
        return index;
    }
    farfield_asset asset(int index) const {
        farfield_asset info{.size = sizeof(info)};
        EXPECT_EQ(farfield_get_asset(world, index, &info), FARFIELD_OK);
        return info;
    }

    const std::filesystem::path stored = sourceFolder() / "tests/released/level-1";
    /// The cell of one oak.
    const farfield_users oakCell{sizeof(farfield_users), 0, 1, 1, 0, {1, 2, 1}, {1, 2, 1}};
    farfield_world world{};
    double seconds = 0;
    std::vector<std::tuple<std::string, std::string, int>> warnings;
};

TEST_F(CLevel, DescribesAssets) {
    int count = 0;
    EXPECT_EQ(farfield_count_assets(world, &count), FARFIELD_OK);
    EXPECT_EQ(count, 7);
    const farfield_asset oak = asset(find("oak"));
    EXPECT_STREQ(oak.name, "oak");
    EXPECT_EQ(readFile(oak.path), "An oak's mesh.\n");
    EXPECT_EQ(std::tie(oak.bytes, oak.disk_bytes, oak.longest_side, oak.ticket.id), std::tuple(20000U, 9000U, 14, 0U));
    EXPECT_THAT(std::vector(oak.needs, oak.needs + oak.need_count), ElementsAre(find("bark")));
    EXPECT_STREQ(asset(find("bark")).path, "");
    EXPECT_EQ(readFile(asset(find("tower")).path), "A tower's mesh.\n");

    farfield_asset info{.size = sizeof(info)};
    EXPECT_EQ(farfield_get_asset(world, 7, &info), FARFIELD_NOT_FOUND);
    EXPECT_EQ(farfield_get_asset(world, -1, &info), FARFIELD_NOT_FOUND);
    EXPECT_EQ(farfield_find_asset(world, "elm", &count), FARFIELD_NOT_FOUND);

    std::array<int, 2> copies{};
    std::size_t needed = 0;
    EXPECT_EQ(farfield_get_set_assets(world, 1, 1, {1, 1, 1}, nullptr, 0, &needed), FARFIELD_TOO_SMALL);
    EXPECT_EQ(farfield_get_set_assets(world, 1, 1, {1, 1, 1}, copies.data(), needed, &needed), FARFIELD_OK);
    EXPECT_THAT(copies, ElementsAre(find("stone"), find("tower")));
}

TEST_F(CLevel, GivesASetsObjectsWithTheirOwnColumns) {
    farfield_grouping props{.size = sizeof(props)};
    ASSERT_EQ(farfield_get_grouping(world, 0, &props), FARFIELD_OK);
    EXPECT_EQ(std::tie(props.has_objects, props.object_columns, props.copies_assets), std::tuple(1, 2, 0));
    const char* text = nullptr;
    ASSERT_EQ(farfield_get_object_column_name(world, 0, 1, &text), FARFIELD_OK);
    EXPECT_STREQ(text, "loot");

    farfield_objects list{};
    int count = 0;
    ASSERT_EQ(farfield_read_objects(world, 0, 1, {1, 1, 1}, &list, &count), FARFIELD_OK);
    ASSERT_EQ(count, 3);
    farfield_object object{.size = sizeof(object)};
    ASSERT_EQ(farfield_get_object(world, list, 0, &object), FARFIELD_OK);
    EXPECT_EQ(object.asset, find("oak"));
    EXPECT_EQ(std::tie(object.position.x, object.position.y, object.position.z), std::tuple(10, 2, 30));
    EXPECT_EQ(std::tie(object.scale.y, object.longest_side, object.on_ground, object.has_bounds),
              std::tuple(1.5, 21, 0, 0));
    EXPECT_NEAR(object.rotation.y, 0.70711, 1e-5);
    EXPECT_STREQ(object.id, "old-oak");
    EXPECT_STREQ(object.tag, "tree");
    ASSERT_EQ(farfield_get_object_column(world, list, 0, 0, &text), FARFIELD_OK);
    EXPECT_STREQ(text, "José");
    ASSERT_EQ(farfield_get_object(world, list, 1, &object), FARFIELD_OK);
    EXPECT_EQ(object.on_ground, 1);
    ASSERT_EQ(farfield_get_object_column(world, list, 2, 1, &text), FARFIELD_OK) << "the inline object";
    EXPECT_STREQ(text, "");

    EXPECT_EQ(farfield_get_object(world, list, 3, &object), FARFIELD_NOT_FOUND);
    EXPECT_EQ(farfield_get_object_column(world, list, 0, 2, &text), FARFIELD_NOT_FOUND);
    EXPECT_EQ(farfield_free_objects(world, list), FARFIELD_OK);
    EXPECT_EQ(farfield_free_objects(world, list), FARFIELD_STALE_HANDLE);
    EXPECT_EQ(farfield_get_object(world, list, 0, &object), FARFIELD_STALE_HANDLE);
    EXPECT_EQ(farfield_read_objects(world, 2, 1, {1, 1, 1}, &list, &count), FARFIELD_NOT_FOUND);
    EXPECT_EQ(farfield_read_objects(world, 0, 3, {1, 1, 1}, &list, &count), FARFIELD_NOT_FOUND);

    ASSERT_EQ(farfield_read_objects(world, 0, 2, {1, 2, 1}, &list, &count), FARFIELD_OK);
    ASSERT_EQ(farfield_get_object(world, list, 0, &object), FARFIELD_OK);
    EXPECT_EQ(std::tie(object.asset, object.has_bounds, object.max.y), std::tuple(find("oak-card"), 1, 16));
}

TEST_F(CLevel, AssetsHaveTicketsEventsAndStatistics) {
    ASSERT_EQ(farfield_enable_assets(world), FARFIELD_OK);
    farfield_add_users(world, &oakCell);
    const std::vector<farfield_event> loads = update();
    ASSERT_EQ(loads.size(), 2U);
    const farfield_event& oak = loads[1];
    EXPECT_EQ(std::tie(oak.kind, oak.asset, oak.attempt, oak.grouping),
              std::tuple(FARFIELD_EVENT_LOAD_ASSET, find("oak"), 1, -1));
    EXPECT_EQ(farfield_set_user_data(world, oak.set, this), FARFIELD_OK);
    EXPECT_EQ(asset(oak.asset).user_data, this);
    EXPECT_EQ(asset(oak.asset).ticket.id, oak.set.id);

    farfield_remove_users(world, &oakCell);
    EXPECT_EQ(update().at(1).kind, FARFIELD_EVENT_CANCEL_ASSET);
    farfield_add_users(world, &oakCell);
    EXPECT_EQ(update().at(1).kind, FARFIELD_EVENT_ADOPT_ASSET);
    EXPECT_EQ(farfield_finish_load(world, loads[0].set, 0), FARFIELD_OK);
    EXPECT_EQ(farfield_finish_load(world, oak.set, 5), FARFIELD_OK);
    settle();
    const farfield_statistics totals = statistics();
    EXPECT_EQ(std::tie(totals.assets, totals.asset_bytes, totals.asset_loads, totals.bytes),
              std::tuple(2, 40'005U, 2, 40'105U));

    farfield_shut_down(world);
    EXPECT_EQ(std::ranges::count_if(update(),
                                    [this](const farfield_event& event) {
                                        return event.kind == FARFIELD_EVENT_FREE_ASSET && event.user_data == this;
                                    }),
              1);
    update();
    EXPECT_EQ(farfield_set_user_data(world, oak.set, this), FARFIELD_STALE_HANDLE);
}

TEST_F(CLevel, AWarningNamesTheAssetThatFailed) {
    farfield_enable_assets(world);
    farfield_add_users(world, &oakCell);
    std::map<int, int> kinds = settle(find("bark"));
    EXPECT_THAT(warnings, ElementsAre(std::tuple("load_failed", "the asset 'bark' failed to load 3 times: it is lost",
                                                 find("bark"))));
    EXPECT_EQ(kinds[FARFIELD_EVENT_LOAD], 0);
    EXPECT_EQ(kinds[FARFIELD_EVENT_FREE_ASSET], kinds[FARFIELD_EVENT_LOAD_ASSET]);
}

TEST_F(CLevel, AHostThatDoesNotEnableAssetsGetsItsSetsAndOneWarning) {
    farfield_load_region(world, "square");
    EXPECT_EQ(settle(),
              (std::map<int, int>{{FARFIELD_EVENT_LOAD, 3}, {FARFIELD_EVENT_ATTACH, 3}, {FARFIELD_EVENT_WARNING, 1}}));
    EXPECT_EQ(std::get<0>(warnings.at(0)), "assets_not_enabled");
    EXPECT_EQ(statistics().asset_bytes, 143'000U);
    EXPECT_EQ(farfield_enable_assets(world), FARFIELD_INVALID_ARGUMENT);
    farfield_shut_down(world);
    EXPECT_EQ(settle(), (std::map<int, int>{{FARFIELD_EVENT_DETACH, 3}, {FARFIELD_EVENT_FREE, 3}}));
    EXPECT_EQ(statistics().bytes, 0U);
}

TEST_F(CLevel, RegionsAreAddedWithoutTheirObjectsFile) {
    const std::string text = readFile(stored / "export.json");
    EXPECT_EQ(farfield_add_regions_memory(world, text.data(), text.size()), FARFIELD_OK) << farfield_last_error();
    farfield_world second{};
    EXPECT_EQ(farfield_open_memory(text.data(), text.size(), "elsewhere", &second), FARFIELD_BAD_FILE);
    EXPECT_THAT(farfield_last_error(), HasSubstr("cannot read the objects file"));
    EXPECT_EQ(farfield_open_memory(text.data(), text.size(), stored.c_str(), &second), FARFIELD_OK);
    farfield_close(second);
}

TEST_F(CLevel, WorkersReadObjectsDuringUpdatesAndOnlyADamagedCellFails) {
    const ScratchFolder folder;
    std::filesystem::copy(stored, folder.path());
    flipByte(folder / "export.objects", 70);
    open(folder.path());
    const auto read = [this](int column) {
        for (int round = 0; round < 50; ++round) {
            farfield_objects list{};
            int count = 0;
            const farfield_status status = farfield_read_objects(world, 0, 1, {1, column, 1}, &list, &count);
            if (column == 1) {
                EXPECT_EQ(status, FARFIELD_BAD_FILE);
                EXPECT_THAT(farfield_last_error(), HasSubstr("the objects of row 1, column 1 are damaged"));
            } else {
                EXPECT_EQ(count, 1);
                EXPECT_EQ(farfield_free_objects(world, list), FARFIELD_OK);
            }
        }
    };
    const std::array workers{std::jthread(read, 1), std::jthread(read, 2), std::jthread(read, 3)};
    farfield_load_region(world, "square");
    settle();
}

} // namespace
} // namespace farfield::testing
