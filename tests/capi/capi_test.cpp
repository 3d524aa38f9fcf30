#include "farfield/farfield.h"

#include "support/files.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <thread>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

template <class Struct>
Struct emptyStruct() {
    return {.size = sizeof(Struct)};
}

/// A struct as a host with another farfield.h has it: `size` bytes of rubbish, and then bytes that are not its own.
template <class Struct>
class ResizedStruct {
public:
    explicit ResizedStruct(std::uint32_t size) {
        bytes_.fill(rubbish);
        std::memcpy(bytes_.data(), &size, sizeof(size));
    }
    /// Holds as much of `value` as fits, and zeros for the members that `value` lacks.
    ResizedStruct(std::uint32_t size, Struct value) {
        bytes_.fill(rubbish);
        value.size = size;
        std::fill_n(bytes_.begin(), size, 0);
        std::memcpy(bytes_.data(), &value, std::min<std::size_t>(size, sizeof(value)));
    }

    Struct* get() { return reinterpret_cast<Struct*>(bytes_.data()); }
    std::span<unsigned char> bytes(std::size_t from, std::size_t to = capacity) {
        return std::span(bytes_).subspan(from, to - from);
    }

    static constexpr unsigned char rubbish = 0xAB;
    static constexpr std::size_t capacity = sizeof(Struct) + 64;

private:
    alignas(Struct) std::array<unsigned char, capacity> bytes_{};
};

/// At each size, `query` must write what it writes to a whole struct, then zeros, and nothing past the size.
template <class Struct, class Query>
void expectWritesUpToEachSize(Query query) {
    ResizedStruct<Struct> whole(sizeof(Struct));
    ASSERT_EQ(query(whole.get()), FARFIELD_OK);
    for (std::uint32_t size = 8; size <= sizeof(Struct) + 32; size += 4) {
        SCOPED_TRACE(size);
        ResizedStruct<Struct> resized(size);
        ASSERT_EQ(query(resized.get()), FARFIELD_OK);
        const std::size_t known = std::min<std::size_t>(size, sizeof(Struct));
        EXPECT_EQ(resized.get()->size, size);
        EXPECT_TRUE(std::ranges::equal(resized.bytes(4, known), whole.bytes(4, known)));
        EXPECT_EQ(std::ranges::count(resized.bytes(known, size), 0), size - known);
        EXPECT_EQ(std::ranges::count(resized.bytes(size), resized.rubbish), resized.capacity - size);
    }
    for (const std::uint32_t size : {0U, 4U, 0xABABABABU}) {
        ResizedStruct<Struct> unset(size);
        EXPECT_EQ(query(unset.get()), FARFIELD_INVALID_ARGUMENT);
        EXPECT_THAT(farfield_last_error(), HasSubstr("set it to the struct's sizeof"));
        EXPECT_EQ(std::ranges::count(unset.bytes(4), unset.rubbish), unset.capacity - 4);
    }
}

class CInterface : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(farfield_open(path.c_str(), &world), FARFIELD_OK) << farfield_last_error(); }
    void TearDown() override { farfield_close(world); }

    /// Updates, and returns the events of one kind.
    std::vector<farfield_event> update(int kind) {
        int count = 0;
        EXPECT_EQ(farfield_update(world, seconds += 0.1, &count), FARFIELD_OK);
        events.assign(count, emptyStruct<farfield_event>());
        for (int index = 0; index < count; ++index) {
            EXPECT_EQ(farfield_get_event(world, index, &events[index]), FARFIELD_OK);
            const farfield_event& event = events[index];
            sets += event.kind == FARFIELD_EVENT_LOAD ? 1 : event.kind == FARFIELD_EVENT_FREE ? -1 : 0;
        }
        std::vector<farfield_event> chosen = events;
        std::erase_if(chosen, [kind](const farfield_event& event) { return event.kind != kind; });
        return chosen;
    }

    farfield_statistics statistics() const {
        auto totals = emptyStruct<farfield_statistics>();
        EXPECT_EQ(farfield_get_statistics(world, &totals), FARFIELD_OK);
        return totals;
    }

    void settle() {
        do {
            for (const farfield_event& load : update(FARFIELD_EVENT_LOAD)) {
                EXPECT_EQ(farfield_finish_load(world, load.set, 0), FARFIELD_OK);
            }
        } while (statistics().settled == 0);
    }

    farfield_cell_info cell(farfield_cell index) const {
        auto info = emptyStruct<farfield_cell_info>();
        EXPECT_EQ(farfield_get_cell(world, 0, index, &info), FARFIELD_OK);
        return info;
    }

    bool regionReady(const char* name) const {
        int ready = -1;
        EXPECT_EQ(farfield_region_ready(world, name, &ready), FARFIELD_OK);
        return ready == 1;
    }

    static std::string otherExport(const std::string& from, const std::string& to) {
        std::string text = readFile(sourceFolder() / "tests/released/export-1.json");
        return text.replace(text.find(from), from.size(), to);
    }

    const std::string path = sourceFolder() / "tests/released/export-1.json";
    farfield_world world{};
    double seconds = 0;
    int sets = 0;
    std::vector<farfield_event> events;
};

TEST_F(CInterface, StreamsAPlayerBehindALoadingScreenAndFreesEverySet) {
    farfield_player hero{};
    int ready = -1;
    ASSERT_EQ(farfield_spawn_player(world, "hero", &hero), FARFIELD_OK);
    farfield_surroundings_ready(world, hero, &ready);
    EXPECT_EQ(ready, 0);
    settle();
    farfield_surroundings_ready(world, hero, &ready);
    EXPECT_EQ(ready, 1);

    farfield_cell under{};
    farfield_cell_at(world, 0, {0, 0, 700}, &under);
    EXPECT_EQ(std::pair(under.row, under.column), std::pair(3L, 3L));
    EXPECT_EQ(cell(under).shown_lod, 1);
    EXPECT_EQ(cell(under).max.x, 512);
    EXPECT_THAT(cell(under).neighbors, ::testing::ElementsAre(1, 1, 1, 1, 0, 0));

    EXPECT_EQ(farfield_set_blueprint(world, hero, 0, "camera"), FARFIELD_OK);
    settle();
    EXPECT_EQ(cell(under).shown_lod, 2);
    farfield_shut_down(world);
    EXPECT_EQ(statistics().settled, 0);
    settle();
    EXPECT_EQ(sets, 0);
    EXPECT_EQ(statistics().bytes, 0);
}

TEST_F(CInterface, ARegionIsReadyOnceItsCellsShow) {
    const std::vector<farfield_event> loads = update(FARFIELD_EVENT_LOAD);
    EXPECT_FALSE(regionReady("harbour"));
    for (const farfield_event& load : loads) {
        farfield_finish_load(world, load.set, 0);
    }
    settle();
    EXPECT_TRUE(regionReady("harbour"));
    EXPECT_FALSE(regionReady("grotto"));
    farfield_unload_region(world, "harbour");
    settle();
    EXPECT_FALSE(regionReady("harbour"));
}

TEST_F(CInterface, AddsTheRegionsOfAnotherExportWithoutALoad) {
    settle();
    const std::int64_t loads = statistics().loads;
    const std::string other = otherExport("grotto", "mine");
    ASSERT_EQ(farfield_add_regions_memory(world, other.data(), other.size()), FARFIELD_OK);
    EXPECT_EQ(farfield_add_regions(world, path.c_str()), FARFIELD_OK);
    EXPECT_TRUE(regionReady("harbour"));
    int count = 0;
    const char* name = nullptr;
    farfield_count_regions(world, &count);
    ASSERT_EQ(farfield_get_region_name(world, count - 1, &name), FARFIELD_OK);
    EXPECT_EQ(count, 3);
    EXPECT_STREQ(name, "mine");
    farfield_load_region(world, name);
    settle();
    EXPECT_TRUE(regionReady("mine"));
    EXPECT_EQ(statistics().loads, loads + 2);

    for (const auto& [text, cause] :
         {std::pair{otherExport("\"size\": 256", "\"size\": 255"), "another grid"},
          {otherExport("\"priority\": 2", "\"priority\": 3"), "a different region named 'harbour'"}}) {
        EXPECT_EQ(farfield_add_regions_memory(world, text.data(), text.size()), FARFIELD_BAD_FILE);
        EXPECT_THAT(farfield_last_error(), HasSubstr(cause));
    }
}

TEST_F(CInterface, ASetCarriesUserDataAndItsFreeCanBeConfirmedLater) {
    settle();
    const Bytes before = statistics().bytes;
    const farfield_users users{sizeof(farfield_users), 0, 1, 1, 0, {6, 40, 1}, {6, 40, 1}};
    ASSERT_EQ(farfield_add_users(world, &users), FARFIELD_OK);
    const farfield_set set = update(FARFIELD_EVENT_LOAD).at(0).set;
    farfield_set_user_data(world, set, this);
    farfield_require_free_confirmation(world, set);
    farfield_bar_from_pooling(world, set);
    farfield_finish_load(world, set, 77);
    EXPECT_EQ(update(FARFIELD_EVENT_ATTACH).at(0).user_data, this);
    farfield_remove_users(world, &users);
    const farfield_event freed = update(FARFIELD_EVENT_FREE).at(0);
    EXPECT_EQ(std::pair(freed.user_data, freed.needs_confirmation), std::pair(static_cast<void*>(this), 1));
    update(FARFIELD_EVENT_FREE);
    EXPECT_EQ(statistics().bytes, before + 77);
    EXPECT_EQ(farfield_confirm_free(world, set), FARFIELD_OK);
    EXPECT_EQ(statistics().bytes, before);
    EXPECT_EQ(farfield_set_user_data(world, set, nullptr), FARFIELD_STALE_HANDLE);
}

TEST_F(CInterface, AFailedLoadEndsInAWarningAndCanBeRetried) {
    settle();
    farfield_keep_alive boat{};
    const farfield_keep_alive_options options{.size = sizeof(options), .lod = 1, .position = {9000, 0, 1500}};
    ASSERT_EQ(farfield_add_keep_alive(world, &options, &boat), FARFIELD_OK);
    for (int frame = 0; frame < 20 && (frame == 0 || statistics().settled == 0); ++frame) {
        for (const farfield_event& load : update(FARFIELD_EVENT_LOAD)) {
            farfield_fail_load(world, load.set, "the disc is scratched");
        }
    }
    EXPECT_STREQ(events.back().code, "load_failed");
    EXPECT_THAT(events.back().message, HasSubstr("scratched"));
    const farfield_cell failed = events.back().cell;
    EXPECT_EQ(cell(failed).progress, FARFIELD_PROGRESS_FAILED);
    farfield_retry_failed(world);
    settle();
    EXPECT_EQ(cell(failed).shown_lod, 1);
    farfield_move_keep_alive(world, boat, {0, 0, 0});
    settle();
    EXPECT_EQ(cell(failed).shown_lod, 0);
}

TEST_F(CInterface, TheOriginFollowsAPlayer) {
    farfield_player player{};
    farfield_add_player(world, "camera", {}, 0, &player);
    ASSERT_EQ(farfield_set_floating_origin(world, player, 1000, 500), FARFIELD_OK);
    farfield_move_player(world, player, {2100, 0, 0}, {});
    const farfield_event shift = update(FARFIELD_EVENT_ORIGIN_SHIFTED).at(0);
    farfield_vec3 origin{};
    farfield_get_origin(world, &origin);
    EXPECT_EQ(std::tuple(shift.shift.x, origin.x, shift.player.id), std::tuple(2000, 2000, player.id));
}

TEST_F(CInterface, GivesChunkPathsAndHeights) {
    std::size_t count = 0;
    EXPECT_EQ(farfield_get_chunk_path(world, 1, 1, {2, 1, 1}, 1, nullptr, 0, &count), FARFIELD_TOO_SMALL);
    std::vector<char> file(count);
    ASSERT_EQ(farfield_get_chunk_path(world, 1, 1, {2, 1, 1}, 1, file.data(), count, &count), FARFIELD_OK);
    EXPECT_EQ(readFile(file.data()), "a chunk\n");

    std::array<float, 9> west{};
    std::array<float, 9> east{};
    ASSERT_EQ(farfield_read_heights(world, 0, 2, {2, 1, 1}, west.data(), 9, &count), FARFIELD_OK);
    ASSERT_EQ(farfield_read_heights(world, 0, 2, {2, 2, 1}, east.data(), 9, &count), FARFIELD_OK);
    EXPECT_EQ(west[5], east[3]);
    EXPECT_NE(west[3], east[5]);
}

TEST_F(CInterface, HandlesThatAreStaleForeignOrOfAnotherKindAreErrors) {
    farfield_world other{};
    farfield_player hero{};
    farfield_player foreign{};
    const std::string text = readFile(path);
    ASSERT_EQ(farfield_open_memory(text.data(), text.size(), ".", &other), FARFIELD_OK);
    farfield_spawn_player(world, "hero", &hero);
    farfield_spawn_player(other, "hero", &foreign);
    update(FARFIELD_EVENT_LOAD);
    EXPECT_EQ(farfield_teleport_player(world, foreign, {}), FARFIELD_STALE_HANDLE);
    EXPECT_EQ(farfield_remove_keep_alive(world, {hero.id}), FARFIELD_STALE_HANDLE);
    EXPECT_EQ(farfield_abandon_load(world, {hero.id}), FARFIELD_STALE_HANDLE);
    EXPECT_EQ(farfield_remove_player(world, {}), FARFIELD_STALE_HANDLE);
    EXPECT_EQ(farfield_remove_player(world, hero), FARFIELD_OK);
    EXPECT_EQ(farfield_remove_player(world, hero), FARFIELD_STALE_HANDLE);
    EXPECT_EQ(farfield_close(other), FARFIELD_OK);
    EXPECT_EQ(farfield_close(other), FARFIELD_STALE_HANDLE);
    EXPECT_EQ(farfield_remove_player(other, foreign), FARFIELD_STALE_HANDLE);
    EXPECT_STREQ(farfield_last_error(), "the world is not open");
}

TEST_F(CInterface, NullPointersAndWildValuesAreErrors) {
    int number = 0;
    farfield_player player{};
    farfield_event unsized{};
    update(FARFIELD_EVENT_LOAD);
    for (const farfield_status status :
         {farfield_open(nullptr, &world), farfield_open(path.c_str(), nullptr),
          farfield_open_memory(nullptr, 9, "", &world), farfield_update(world, 1, nullptr),
          farfield_update(world, 0, &number), farfield_update(world, NAN, &number),
          farfield_get_event(world, 0, nullptr), farfield_get_event(world, 0, &unsized),
          farfield_load_region(world, nullptr), farfield_add_users(world, nullptr),
          farfield_add_player(world, "far", {INFINITY, 0, 0}, 1, &player)}) {
        EXPECT_EQ(status, FARFIELD_INVALID_ARGUMENT);
    }
    auto grouping = emptyStruct<farfield_grouping>();
    EXPECT_EQ(farfield_get_grouping(world, 2, &grouping), FARFIELD_NOT_FOUND);
    EXPECT_EQ(farfield_open("none.json", &world), FARFIELD_BAD_FILE);
    EXPECT_THAT(farfield_last_error(), HasSubstr("none.json: error: cannot read"));
    EXPECT_EQ(farfield_find_grouping(world, "caves", &number), FARFIELD_OK);
    EXPECT_EQ(farfield_get_grouping(world, number, &grouping), FARFIELD_OK);
    EXPECT_EQ(grouping.cells.layer, 2);
}

TEST_F(CInterface, WritesEachStructUpToTheSizeThatTheHostGives) {
    farfield_player hero{};
    farfield_spawn_player(world, "hero", &hero);
    settle();
    ASSERT_THAT(cell({3, 3, 1}).neighbors, ::testing::Contains(1));
    ASSERT_FALSE(events.empty());
    expectWritesUpToEachSize<farfield_event>([this](auto* out) { return farfield_get_event(world, 0, out); });
    expectWritesUpToEachSize<farfield_grouping>([this](auto* out) { return farfield_get_grouping(world, 1, out); });
    expectWritesUpToEachSize<farfield_statistics>([this](auto* out) { return farfield_get_statistics(world, out); });
    expectWritesUpToEachSize<farfield_cell_info>(
        [this](auto* out) { return farfield_get_cell(world, 0, {3, 3, 1}, out); });
}

TEST_F(CInterface, ReadsAShorterStructAsIfItsMissingMembersWereZero) {
    settle();
    const std::int64_t shown = statistics().shown;
    const farfield_keep_alive_options options{.lod = 1, .position = {9000, 0, 1500}, .box_max = {900, 0, 0}};
    farfield_keep_alive boat{};
    ResizedStruct withoutBox(offsetof(farfield_keep_alive_options, box_min), options);
    ASSERT_EQ(farfield_add_keep_alive(world, withoutBox.get(), &boat), FARFIELD_OK);
    settle();
    EXPECT_EQ(statistics().shown, shown + 1);

    ResizedStruct withoutPosition(offsetof(farfield_keep_alive_options, position), options);
    EXPECT_EQ(farfield_add_keep_alive(world, withoutPosition.get(), &boat), FARFIELD_INVALID_ARGUMENT);
    ResizedStruct withoutMax(offsetof(farfield_users, max), farfield_users{.lod = 1, .count = 1});
    EXPECT_EQ(farfield_add_users(world, withoutMax.get()), FARFIELD_INVALID_ARGUMENT);
    EXPECT_THAT(farfield_last_error(), HasSubstr("the 'size' of 'users' is 48 but must be from 72"));
}

TEST_F(CInterface, ReadsALongerStructUnlessItSetsAnUnknownMember) {
    const farfield_cell index{6, 40, 1};
    ResizedStruct users(sizeof(farfield_users) + 8, farfield_users{.lod = 1, .count = 2, .min = index, .max = index});
    ResizedStruct options(sizeof(farfield_keep_alive_options) + 8, farfield_keep_alive_options{.lod = 1});
    farfield_keep_alive boat{};
    ASSERT_EQ(farfield_add_users(world, users.get()), FARFIELD_OK);
    ASSERT_EQ(farfield_add_keep_alive(world, options.get(), &boat), FARFIELD_OK);

    users.bytes(sizeof(farfield_users))[7] = options.bytes(sizeof(farfield_keep_alive_options))[0] = 1;
    EXPECT_EQ(farfield_add_users(world, users.get()), FARFIELD_INVALID_ARGUMENT);
    EXPECT_EQ(farfield_remove_users(world, users.get()), FARFIELD_INVALID_ARGUMENT);
    EXPECT_EQ(farfield_add_keep_alive(world, options.get(), &boat), FARFIELD_INVALID_ARGUMENT);
    EXPECT_THAT(farfield_last_error(), HasSubstr("it needs a newer Farfield"));
    settle();
    EXPECT_EQ(cell(index).users, 2);
}

TEST_F(CInterface, IsNeitherReadyNorSettledWhileAChangeAwaitsAnUpdate) {
    farfield_player hero{};
    farfield_spawn_player(world, "hero", &hero);
    const auto readiness = [&] {
        int ready = -1;
        farfield_surroundings_ready(world, hero, &ready);
        return std::pair(ready, statistics().settled);
    };
    settle();
    ASSERT_EQ(readiness(), std::pair(1, 1));
    farfield_teleport_player(world, hero, {9000, 0, 700});
    EXPECT_EQ(readiness(), std::pair(0, 0));
    settle();
    EXPECT_EQ(readiness(), std::pair(1, 1));

    ASSERT_TRUE(regionReady("harbour"));
    farfield_unload_region(world, "harbour");
    EXPECT_FALSE(regionReady("harbour"));
    EXPECT_EQ(statistics().settled, 0);
}

TEST_F(CInterface, AShutdownSettlesOnlyOnceEachFreeIsConfirmed) {
    settle();
    const farfield_set set = cell({2, 4, 1}).set;
    ASSERT_EQ(farfield_require_free_confirmation(world, set), FARFIELD_OK);
    farfield_shut_down(world);
    update(FARFIELD_EVENT_FREE);
    update(FARFIELD_EVENT_FREE);
    EXPECT_EQ(sets, 0);
    EXPECT_EQ(statistics().settled, 0);
    ASSERT_EQ(farfield_confirm_free(world, set), FARFIELD_OK);
    update(FARFIELD_EVENT_FREE);
    EXPECT_EQ(statistics().settled, 1);
}

TEST_F(CInterface, WorkersMayReportWhileTheWorldUpdates) {
    farfield_player hero{};
    farfield_spawn_player(world, "hero", &hero);
    std::vector<std::jthread> workers;
    do {
        for (const farfield_event& load : update(FARFIELD_EVENT_LOAD)) {
            workers.emplace_back([this, load] { EXPECT_EQ(farfield_finish_load(world, load.set, 0), FARFIELD_OK); });
        }
    } while (statistics().settled == 0);
    EXPECT_EQ(statistics().shown, std::ssize(workers));
}

} // namespace
} // namespace farfield::testing
