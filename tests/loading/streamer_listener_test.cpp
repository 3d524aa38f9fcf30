#include "farfield/loading/built_in_sources.h"
#include "loading/streamer_host.h"
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

TEST(Streamer, TellsAListenerNothingOnceItIsRemoved) {
    std::vector<Problem> problems;
    const World world = landWith("[{}]");
    TestHost host(world, openSources(world, {}, {}, problems));
    host.streamer.removeListener(host);
    host.streamer.engine().addUsers({.cells = {}});
    while (host.streamer.engine().statistics().shown == 0) {
        host.streamer.update({});
    }
    EXPECT_EQ(host.prepared, 0);
}

/// Counts its callbacks, and runs `action` inside the first.
struct CountingListener final : Listener {
    void prepare(SetId, int, std::span<const std::unique_ptr<Chunk>>) override { count(); }
    void onEvent(const Event&) override { count(); }
    void onWarning(const Warning&) override { count(); }

    void count() {
        if (++calls == actsAt) {
            action();
        }
    }

    int calls = 0;
    int actsAt = 0;
    std::function<void()> action;
};

TEST(Streamer, CallsEachListenerOnceThoughACallbackAddsAndRemovesListeners) {
    // The callbacks are the load event, a warning, `prepare` and the attach event.
    for (int actsAt = 1; actsAt <= 4; ++actsAt) {
        SCOPED_TRACE(actsAt);
        std::array<CountingListener, 4> listeners;
        std::array<CountingListener, 20> added; // enough to make the list reallocate
        TestHost host(landWith("[{bytes: 9}]", "budget: {memory: 1}"), {std::make_shared<TestSource>()});
        for (CountingListener& listener : listeners) {
            host.streamer.addListener(listener);
        }
        listeners[0].actsAt = actsAt;
        listeners[0].action = [&] {
            host.streamer.removeListener(listeners[0]);
            host.streamer.removeListener(listeners[2]);
            for (CountingListener& listener : added) {
                host.streamer.addListener(listener);
            }
        };
        host.streamer.engine().addUsers({0, 1, only(1, 1)});
        host.settle();
        EXPECT_EQ(std::tuple(listeners[0].calls, listeners[1].calls, listeners[2].calls, listeners[3].calls),
                  std::tuple(actsAt, 4, actsAt - 1, 4));
        EXPECT_EQ(added.front().calls, 4 - actsAt);
        EXPECT_EQ(added.back().calls, 4 - actsAt);
    }
}

/// Runs a function for each event.
struct EventListener final : Listener {
    void onEvent(const Event& event) override { handle(event); }

    std::function<void(const Event&)> handle = [](const Event&) {};
};

/// One shown set of two chunks, whose free needs confirmation.
class ConfirmedFree : public ::testing::Test {
protected:
    void SetUp() override {
        host.streamer.addListener(listener);
        engine.addUsers(users);
        host.settle();
        set = engine.cells().at(0).set;
        ASSERT_TRUE(engine.requireFreeConfirmation(set));
    }

    std::shared_ptr<TestSource> source = std::make_shared<TestSource>();
    EventListener listener;
    TestHost host{landWith("[{chunks: 2}]"), {source}};
    Engine& engine = host.streamer.engine();
    const ScriptUsers users{0, 1, only(1, 1)};
    SetId set;
};

TEST_F(ConfirmedFree, KeepsTheChunksUntilThenAndFreesThemBeforeTheNextLoad) {
    const Chunk* chunk = host.streamer.chunk(set, 2);
    engine.removeUsers(users);
    host.update();
    engine.addUsers(users);
    host.update();
    host.update();
    EXPECT_EQ(source->freed, 0);
    EXPECT_EQ(host.streamer.chunk(set, 2), chunk);

    listener.handle = [this](const Event&) { EXPECT_EQ(source->freed, 2); };
    ASSERT_TRUE(engine.confirmFree(set));
    host.settle();
    EXPECT_EQ(source->loaded, 4);
    EXPECT_EQ(host.streamer.chunk(set, 2), nullptr);
    host.streamer.removeListener(listener);
}

TEST_F(ConfirmedFree, CanBeConfirmedInsideItsEvent) {
    listener.handle = [this](const Event& event) {
        if (event.kind == EventKind::free) {
            EXPECT_TRUE(engine.confirmFree(event.set));
        }
    };
    engine.removeUsers(users);
    host.update();
    EXPECT_EQ(source->freed, 2);
}

TEST_F(ConfirmedFree, DoesNotOutlastClose) {
    host.streamer.close();
    EXPECT_EQ(source->freed, 2);
    EXPECT_EQ(host.streamer.chunk(set), nullptr);
    EXPECT_TRUE(engine.statistics().settled());
    EXPECT_EQ(engine.statistics().bytes, 0U);
}

TEST(Streamer, FreesPooledSetsBeforeItStartsTheLoadsThatNeedTheirMemory) {
    const auto source = std::make_shared<TestSource>();
    EventListener listener;
    int started = 0;
    int mostAlive = 0;
    listener.handle = [&](const Event& event) {
        started += event.kind == EventKind::load ? 1 : 0;
        mostAlive = std::max(mostAlive, started - source->freed);
    };
    TestHost host(landWith("[{bytes: 7, pool: {kind: lru, capacity: 9}}]", "budget: {memory: 28}"), {source});
    host.streamer.addListener(listener);
    for (int row = 1; row <= 5; ++row) {
        const ScriptUsers users{0, 1, {{row, 1}, {row, 3}}};
        host.streamer.engine().addUsers(users);
        host.settle();
        host.streamer.engine().removeUsers(users);
    }
    EXPECT_EQ(started, 15);
    EXPECT_EQ(mostAlive, 4);
}

} // namespace
} // namespace farfield::testing
