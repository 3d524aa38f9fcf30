#include "farfield/authoring/pack_writer.h"
#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/streamer.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <thread>

namespace farfield::testing {
namespace {

/// Flies along a pack that is 100 m high everywhere, and damages it while loads are running.
class PackFaults : public ::testing::Test, Listener {
protected:
    static void writeFlatPack(const std::filesystem::path& path, double height) {
        ASSERT_TRUE(
            writePack(rasterOf(1025, 65, 1, [height](int column, int row) { return height + (column * 7 + row) % 5; }),
                      true, path));
    }

    void flyWhile(const std::function<void()>& damage) {
        writeFlatPack(pack, 100);
        const World world = worldFrom("groupings: [{name: land, source: {kind: terrain, pack: a.terrain}, lods: [{}], "
                                      "grid: {rows: {count: 2, size: 32}, columns: {count: 32, size: "
                                      "32}}}]\nblueprints: [{name: near, rings: [1]}]");
        std::vector<Problem> problems;
        Streamer streamer(std::move(*Engine::create(world)), openSources(world, folder.path(), {}, problems));
        streamer.addListener(*this);
        const PlayerId player = *streamer.engine().addPlayer({"p", {}, {{"land", "near"}}});
        Time now{0};
        for (int column = 0; column < 32; ++column) {
            streamer.engine().movePlayer(player, {column * 32.0, 0, 0});
            streamer.update(now);
            if (column == 8) {
                damage();
            }
            while (!streamer.engine().surroundingsReady(player)) {
                std::this_thread::yield();
                streamer.update(now += std::chrono::milliseconds(50));
            }
        }
        streamer.close();
        EXPECT_EQ(streamer.engine().statistics().bytes, 0);
    }

    ScratchFolder folder;
    const std::filesystem::path pack = folder / "a.terrain";
    int loaded = 0;
    std::vector<std::string> warnings;

private:
    void prepare(SetId, int, std::span<const std::unique_ptr<Chunk>> chunks) override {
        ++loaded;
        EXPECT_THAT(static_cast<const TerrainChunk&>(*chunks[0]).heights.values,
                    ::testing::Each(::testing::FloatNear(102, 2.5)));
    }
    void onWarning(const Warning& warning) override { warnings.push_back(warning.message); }
};

TEST_F(PackFaults, OneThatIsCutShortFailsItsCellsWithTheCause) {
    flyWhile([this] { std::filesystem::resize_file(pack, 100); });
    EXPECT_EQ(loaded + std::ssize(warnings), 64);
    EXPECT_THAT(warnings.back(), ::testing::HasSubstr("the file ends before it"));
}

TEST_F(PackFaults, OneThatIsOverwrittenInPlaceNeverGivesTheOtherPacksHeights) {
    ASSERT_TRUE(writePack(rasterOf(1025, 65, 1, [](int column, int row) { return column * row % 90; }), true,
                          folder / "b.terrain"));
    flyWhile([this] { folder.write("a.terrain", readFile(folder / "b.terrain")); });
    EXPECT_EQ(loaded + std::ssize(warnings), 64);
    EXPECT_THAT(warnings.back(), ::testing::HasSubstr("is damaged"));
}

TEST_F(PackFaults, OneThatIsReplacedOrDeletedGoesOnStreamingAsItWasOpened) {
    writeFlatPack(folder / "b.terrain", 500);
    flyWhile([this] { std::filesystem::rename(folder / "b.terrain", pack); });
    flyWhile([this] { std::filesystem::remove(pack); });
    EXPECT_EQ(loaded, 128);
    EXPECT_THAT(warnings, ::testing::IsEmpty());
}

} // namespace
} // namespace farfield::testing
