#include "farfield/streaming/commands.h"
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <numeric>

namespace farfield::testing {
namespace {

TEST(Commands, EachMethodThatChangesTheEngineIsOneCommand) {
    const World world = landWith("[{}]");
    Engine engine = std::move(*Engine::create(world));
    std::vector<std::size_t> heard;
    setCommandListener(engine,
                       [&heard](const Command& command, const CommandResult&) { heard.push_back(command.index()); });

    engine.update({});
    EXPECT_TRUE(engine.redefine(world));
    engine.reload(0);
    engine.shutDown();
    const PlayerId player = *engine.addPlayer({"a"});
    EXPECT_TRUE(engine.removePlayer(player));
    EXPECT_FALSE(engine.movePlayer(player, {}));
    EXPECT_FALSE(engine.teleportPlayer(player, {}));
    EXPECT_FALSE(engine.setBlueprint(player, 0, ""));
    const KeepAliveId keepAlive = *engine.addKeepAlive({"k", "land"});
    EXPECT_TRUE(engine.removeKeepAlive(keepAlive));
    EXPECT_FALSE(engine.moveKeepAlive(keepAlive, {}));
    EXPECT_FALSE(engine.loadRegion("none"));
    EXPECT_FALSE(engine.unloadRegion("none"));
    EXPECT_TRUE(engine.addRegions(world));
    EXPECT_TRUE(engine.addUsers({}));
    EXPECT_TRUE(engine.removeUsers({}));
    EXPECT_FALSE(engine.finishLoad({}));
    EXPECT_FALSE(engine.failLoad({}));
    EXPECT_FALSE(engine.abandonLoad({}));
    engine.retryFailed();
    EXPECT_FALSE(engine.retry(0, {}));
    EXPECT_FALSE(engine.attachChunk({}, 1, {}));
    EXPECT_FALSE(engine.detachChunk({}, 1));
    EXPECT_FALSE(engine.barFromPooling({}));
    EXPECT_FALSE(engine.requireFreeConfirmation({}));
    EXPECT_FALSE(engine.confirmFree({}));
    EXPECT_TRUE(engine.setChunkManager(0, 1, nullptr));
    EXPECT_TRUE(engine.setFloatingOrigin(std::nullopt));
    EXPECT_FALSE(engine.turnPlayer(player, 0));
    EXPECT_FALSE(engine.preloadRegion("none"));
    EXPECT_FALSE(engine.setSwitch("none", "on"));
    EXPECT_TRUE(engine.setBudget({}));
    EXPECT_TRUE(engine.setRangeScale(1));
    EXPECT_TRUE(engine.restore(engine.save()));

    std::vector<std::size_t> all(std::variant_size_v<Command>);
    std::iota(all.begin(), all.end(), 0);
    EXPECT_EQ(heard, all);

    setCommandListener(engine, {});
    engine.update({});
    EXPECT_EQ(heard, all);
}

TEST(Commands, DriveAnEngineAsItsMethodsDo) {
    ManualHost host(landWith("[{}]"));
    EXPECT_TRUE(std::get<bool>(applyCommand(host.engine, commands::AddUsers{{.cells = only(2, 3)}})));
    const Update update = std::get<Update>(applyCommand(host.engine, commands::Update{}));
    ASSERT_EQ(update.events.size(), 1U);
    EXPECT_TRUE(std::get<bool>(applyCommand(host.engine, commands::FinishLoad{update.events[0].set, 77})));
    EXPECT_THAT(host.update(), ::testing::ElementsAre("attach 2,3 lod 1"));
    EXPECT_EQ(host.at({2, 3}).bytes, 77U);
}

} // namespace
} // namespace farfield::testing
