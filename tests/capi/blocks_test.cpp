#include "farfield/farfield.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;

/// Each grouping has 6 rows and 8 endless columns of 100 m. The spans of `land` are 1, 2 and 4, and the others' 1
/// and 4.
class CBlocks : public ::testing::Test {
protected:
    static constexpr int land = 0;
    static constexpr int tiles = 1;
    static constexpr int props = 2;

    void SetUp() override {
        const std::filesystem::path path = sourceFolder() / "tests/released/spans-1/export.json";
        ASSERT_EQ(farfield_open(path.c_str(), &world), FARFIELD_OK) << farfield_last_error();
    }
    void TearDown() override { farfield_close(world); }

    void use(int lod, farfield_cell at, int count = 1) const {
        const farfield_users users{sizeof(farfield_users), land, lod, std::abs(count), 0, at, at};
        EXPECT_EQ((count > 0 ? farfield_add_users : farfield_remove_users)(world, &users), FARFIELD_OK);
    }

    /// Finishes each load, or fails it if it is of `failingLod`.
    void update(int failingLod = 0) {
        int count = 0;
        EXPECT_EQ(farfield_update(world, seconds += 0.1, &count), FARFIELD_OK);
        for (int index = 0; index < count; ++index) {
            farfield_event event{.size = eventSize};
            EXPECT_EQ(farfield_get_event(world, index, &event), FARFIELD_OK);
            events[event.kind].push_back(event);
            if (event.kind == FARFIELD_EVENT_LOAD) {
                EXPECT_EQ(event.lod == failingLod ? farfield_fail_load(world, event.set, "it is lost")
                                                  : farfield_finish_load(world, event.set, 0),
                          FARFIELD_OK);
            } else if (event.kind == FARFIELD_EVENT_WARNING) {
                codes.emplace_back(event.code);
            }
        }
    }
    void settle(int failingLod = 0) {
        for (farfield_statistics totals{.size = sizeof(totals)}; totals.settled == 0;) {
            update(failingLod);
            ASSERT_EQ(farfield_get_statistics(world, &totals), FARFIELD_OK);
        }
    }

    farfield_cell_info cell(farfield_cell at, std::uint32_t size = sizeof(farfield_cell_info)) const {
        farfield_cell_info info{.size = size};
        EXPECT_EQ(farfield_get_cell(world, land, at, &info), FARFIELD_OK);
        return info;
    }

    std::vector<float> heights(int lod, farfield_cell at) const {
        std::vector<float> values(9);
        std::size_t count = 0;
        EXPECT_EQ(farfield_read_heights(world, land, lod, at, values.data(), values.size(), &count), FARFIELD_OK);
        return values;
    }

    farfield_world world{};
    double seconds = 0;
    std::uint32_t eventSize = sizeof(farfield_event);
    std::map<int, std::vector<farfield_event>> events;
    std::vector<std::string> codes;
};

TEST_F(CBlocks, GivesTheSpanOfALod) {
    int span = 0;
    EXPECT_EQ(farfield_get_span(world, land, 3, &span), FARFIELD_OK);
    EXPECT_EQ(span, 4);
    EXPECT_EQ(farfield_get_span(world, land, 1, &span), FARFIELD_OK);
    EXPECT_EQ(span, 1);
    EXPECT_EQ(farfield_get_span(world, land, 4, &span), FARFIELD_NOT_FOUND);
}

TEST_F(CBlocks, EventsAndCellsGiveABlockThatIsCutShortBeyondTheSeam) {
    use(3, {6, -1, 1});
    settle();
    ASSERT_EQ(events[FARFIELD_EVENT_ATTACH].size(), 1);
    const farfield_event& shown = events[FARFIELD_EVENT_ATTACH].front();
    EXPECT_EQ(std::tie(shown.span, shown.cell.row, shown.cell.column, shown.grid_cell.column), std::tuple(4, 5, -3, 5));
    EXPECT_EQ(std::tie(shown.min.x, shown.min.z, shown.max.x, shown.max.z), std::tuple(-400, 400, 0, 600));

    const farfield_cell_info info = cell({6, 0, 1});
    EXPECT_EQ(std::tie(info.shown_lod, info.set.id, info.span, info.block.row, info.block.column),
              std::tuple(3, shown.set.id, 4, 5, -3));
    EXPECT_EQ(std::tie(info.block_min.x, info.block_max.z, info.min.x, info.grid_cell.column),
              std::tuple(-400, 600, -100, 8));
    const farfield_cell_info beyond = cell({7, 0, 1});
    EXPECT_EQ(std::tie(beyond.shown_lod, beyond.span, beyond.block.row, beyond.block_max.z), std::tuple(0, 1, 7, 700));

    use(3, {5, -2, 1}, -1);
    settle();
    EXPECT_EQ(events[FARFIELD_EVENT_FREE].size(), 1);
    EXPECT_THAT(codes, ElementsAre());
}

TEST_F(CBlocks, ACellOfAStalledSplitSaysWhatItShowsAndWantsUntilARetry) {
    use(3, {1, 1, 1});
    settle();
    use(1, {2, 2, 1});
    settle(2);
    const farfield_cell_info stalled = cell({4, 4, 1});
    EXPECT_EQ(std::tie(stalled.shown_lod, stalled.span, stalled.wanted_lod, stalled.progress),
              std::tuple(3, 4, 2, int{FARFIELD_PROGRESS_FAILED}));
    const farfield_cell_info asked = cell({2, 2, 1});
    EXPECT_EQ(std::tie(asked.shown_lod, asked.wanted_lod, asked.users), std::tuple(3, 1, 2));
    ASSERT_THAT(codes, ElementsAre("load_failed", "load_failed", "load_failed"));
    const farfield_event& warning = events[FARFIELD_EVENT_WARNING].front();
    EXPECT_EQ(std::tuple(warning.span, warning.max.x - warning.min.x), std::tuple(2, 200));

    EXPECT_EQ(farfield_retry_failed(world), FARFIELD_OK);
    settle();
    const farfield_cell_info split = cell({4, 4, 1});
    EXPECT_EQ(std::tie(split.shown_lod, split.span, split.block.row), std::tuple(2, 2, 3));
}

TEST_F(CBlocks, ListsWhatIsShownAlongASide) {
    use(3, {1, 0, 1});
    use(3, {1, 1, 1});
    use(1, {1, 1, 1});
    settle();
    std::array<farfield_block, 3> blocks{};
    std::size_t count = 0;
    const auto ask = [&](farfield_cell at, int span, int side, std::size_t capacity) {
        return farfield_get_shown_along(world, land, at, span, side, blocks.data(), capacity, &count);
    };
    const auto brief = [&](std::size_t index) {
        const farfield_block& block = blocks.at(index);
        return std::tuple(block.min.row, block.min.column, block.max.row, block.lod, block.span);
    };
    EXPECT_EQ(ask({2, -1, 1}, 4, FARFIELD_SIDE_EAST, 2), FARFIELD_TOO_SMALL);
    ASSERT_EQ(ask({2, -1, 1}, 4, FARFIELD_SIDE_EAST, count), FARFIELD_OK);
    EXPECT_THAT((std::array{brief(0), brief(1), brief(2)}),
                ElementsAre(std::tuple(1, 1, 1, 1, 1), std::tuple(2, 1, 2, 1, 1), std::tuple(3, 1, 4, 2, 2)));
    ASSERT_EQ(ask({2, 1, 1}, 1, FARFIELD_SIDE_WEST, 1), FARFIELD_OK);
    EXPECT_EQ(brief(0), std::tuple(1, -3, 4, 3, 4));
    EXPECT_EQ(ask({1, 1, 1}, 4, FARFIELD_SIDE_NORTH, 0), FARFIELD_OK);
    EXPECT_EQ(count, 0);

    EXPECT_EQ(ask({1, 1, 1}, 8, FARFIELD_SIDE_WEST, 3), FARFIELD_NOT_FOUND);
    EXPECT_THAT(farfield_last_error(), HasSubstr("no LOD of 'land' has span 8"));
    EXPECT_EQ(ask({1, 1, 1}, 4, 6, 3), FARFIELD_INVALID_ARGUMENT);
}

TEST_F(CBlocks, AnyCellOfABlockGivesItsContent) {
    const std::vector<float> block = heights(3, {1, 1, 1});
    EXPECT_EQ(heights(3, {4, 2, 1}), block);
    EXPECT_EQ(block[4], heights(1, {3, 3, 1})[0]) << "the block's middle";
    EXPECT_EQ(block[8], heights(1, {4, 4, 1})[8]) << "its far corner";

    std::array<char, 4096> path{};
    std::size_t size = 0;
    ASSERT_EQ(farfield_get_chunk_path(world, tiles, 2, {6, 3, 1}, 1, path.data(), path.size(), &size), FARFIELD_OK);
    EXPECT_THAT(path.data(), EndsWith("tiles/2/2_1.bin"));

    farfield_objects list{};
    int count = 0;
    ASSERT_EQ(farfield_read_objects(world, props, 2, {4, 1, 1}, &list, &count), FARFIELD_OK);
    std::vector<std::string> ids;
    for (int index = 0; index < count; ++index) {
        farfield_object object{.size = sizeof(object)};
        EXPECT_EQ(farfield_get_object(world, list, index, &object), FARFIELD_OK);
        ids.emplace_back(object.id);
    }
    EXPECT_THAT(ids, ::testing::UnorderedElementsAre("first", "second"));
    EXPECT_EQ(farfield_get_set_assets(world, props, 2, {4, 1, 1}, nullptr, 0, &size), FARFIELD_TOO_SMALL);
    EXPECT_EQ(size, 2);
}

TEST_F(CBlocks, AHostWhoseEventsCannotHoldASpanIsWarnedOnceByItsFirstBlock) {
    eventSize = offsetof(farfield_event, span);
    use(1, {6, 6, 1});
    settle();
    EXPECT_THAT(codes, ElementsAre());
    use(3, {1, 1, 1});
    update();
    update();
    const farfield_event& shown = events[FARFIELD_EVENT_ATTACH].back();
    EXPECT_EQ(std::tie(shown.span, shown.max.x, shown.max.z), std::tuple(0, 400, 400));
    EXPECT_THAT(codes, ElementsAre("spans_not_read"));
    use(3, {1, 0, 1});
    settle();
    EXPECT_EQ(codes.size(), 1);
}

TEST_F(CBlocks, SoIsOneWhoseCellsCannot) {
    use(3, {1, 1, 1});
    settle();
    EXPECT_EQ(cell({2, 2, 1}, offsetof(farfield_cell_info, span)).shown_lod, 3);
    update();
    EXPECT_THAT(codes, ElementsAre("spans_not_read"));
}

} // namespace
} // namespace farfield::testing
