#include "loading/job_host.h"

#include <future>
#include <thread>

namespace farfield::testing {
namespace {

const ScriptUsers threeCells{0, 1, {{1, 1}, {1, 3}}};

TEST(JobSystem, RunsLoadsLateAndInAnyOrderWithoutThreads) {
    std::atomic<int> threads = 0;
    int ended = 0;
    JobHost host(landWith("[{bytes: 10}]"), {.onWorkerStart = [&] { ++threads; }, .onLoadEnded = [&] { ++ended; }});
    host.engine().addUsers(threeCells);
    host.update();
    host.update();
    ASSERT_EQ(host.jobs.size(), 3U);
    EXPECT_FALSE(host.streamer->hasArrivals());
    host.jobs[2]();
    host.jobs[2]();
    EXPECT_EQ(ended, 1) << "a second call does nothing";
    host.update();
    EXPECT_EQ(host.prepared.at(0).set, host.started[2].set);
    host.settle();
    EXPECT_EQ(host.totals().shown, 3);
    EXPECT_EQ(host.source->loads, 3);
    host.streamer.reset();
    EXPECT_EQ(threads, 0);
}

TEST(JobSystem, MayRunAJobAtOnce) {
    JobHost host(landWith("[{bytes: 10}]"));
    host.start = [](const JobHost::Job& job) { job(); };
    host.engine().addUsers(threeCells);
    host.update();
    EXPECT_EQ(host.source->held, 30U);
    host.update();
    EXPECT_EQ(host.totals().shown, 3);
    host.streamer.reset();
    EXPECT_EQ(host.source->held, 0U);
}

TEST(JobSystem, AJobThatOutlivesItsStreamerDoesNothing) {
    const auto ended = std::make_shared<int>();
    JobHost host(landWith("[{bytes: 10}]"), {.onLoadEnded = [ended] { ++*ended; }});
    host.engine().addUsers(threeCells);
    host.update();
    host.streamer.reset();
    EXPECT_EQ(std::ranges::count(host.kinds, EventKind::free), 3);
    EXPECT_EQ(std::pair(host.source.use_count(), ended.use_count()), std::pair(1L, 1L)) << "it keeps nothing alive";
    host.jobs.pop_back();
    host.runJobs();
    EXPECT_EQ(host.source->loads + *ended, 0);
}

TEST(JobSystem, ClosingWaitsForAJobThatRuns) {
    JobHost host(landWith("[{bytes: 10}]"));
    std::promise<void> entered;
    host.source->onLoad = [&](const ChunkRequest&) {
        entered.set_value();
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    };
    host.engine().addUsers(threeCells);
    host.update();
    const std::jthread worker(host.jobs.front());
    entered.get_future().wait();
    host.streamer.reset();
    EXPECT_EQ(host.source->loads, 1);
    EXPECT_EQ(host.source->held, 0U);
}

TEST(JobSystem, JobsMayRaceWithClosing) {
    for (int round = 0; round < 50; ++round) {
        std::vector<std::jthread> workers;
        JobHost host(landWith("[{bytes: 10}]"));
        host.start = [&](JobHost::Job job) { workers.emplace_back(std::move(job)); };
        host.engine().addUsers({0, 1, {{1, 1}, {3, 3}}});
        for (int updates = 0; updates <= round % 3; ++updates) {
            host.update();
        }
        host.streamer.reset();
        workers.clear();
        ASSERT_EQ(host.source->held, 0U);
    }
}

TEST(JobSystem, AJobThatIsDroppedOrRefusedFailsItsLoad) {
    for (const bool throws : {false, true}) {
        JobHost host(landWith("[{}]"));
        host.start = [throws](const JobHost::Job&) {
            if (throws) {
                throw std::runtime_error("full");
            }
        };
        host.engine().addUsers({0, 1, only(1, 1)});
        host.settle();
        EXPECT_EQ(host.started.size(), 3U);
        EXPECT_THAT(host.warnings.at(0).message, ::testing::HasSubstr(throws ? "the job system threw" : "did not run"));
    }
}

TEST(JobSystem, DroppingACancelledJobIsNoFailure) {
    JobHost host(landWith("[{}]"));
    host.engine().addUsers(threeCells);
    host.update();
    host.engine().removeUsers(threeCells);
    host.update();
    host.jobs.clear();
    host.engine().addUsers(threeCells);
    host.settle();
    EXPECT_EQ(host.totals().failed, 0);
    EXPECT_EQ(host.totals().shown, 3);
}

} // namespace
} // namespace farfield::testing
