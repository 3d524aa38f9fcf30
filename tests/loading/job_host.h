#pragma once

#include "farfield/loading/streamer.h"
#include "support/manual_host.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {

/// Counts the bytes that it has handed out. Its chunks take their declared size and `extra`.
class MeteredSource final : public ChunkSource {
public:
    class Sized final : public Chunk {
    public:
        explicit Sized(Bytes size) : size_(size) {}
        std::optional<Bytes> bytes() const override { return size_; }

    private:
        Bytes size_;
    };

    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& /*cancellation*/) override {
        if (onLoad) {
            onLoad(request);
        }
        ++loads;
        held += request.bytes + extra;
        return {std::make_unique<Sized>(request.bytes + extra)};
    }
    void free(const ChunkRequest& /*request*/, std::unique_ptr<Chunk> chunk) override {
        held -= chunk->bytes().value_or(0);
    }

    std::function<void(const ChunkRequest&)> onLoad;
    Bytes extra = 0;
    std::atomic<int> loads = 0;
    std::atomic<Bytes> held = 0;
};

/// A streamer whose jobs wait in `jobs`, unless `start` is set.
class JobHost final : public Listener {
public:
    using Job = std::function<void()>;

    explicit JobHost(const World& world, StreamerOptions options = {}) {
        options.startJob = [this](Job job, const Event& load) {
            started.push_back(load);
            start ? start(std::move(job)) : jobs.push_back(std::move(job));
        };
        streamer = std::make_unique<Streamer>(std::move(*Engine::create(world)),
                                              Sources(world.groupings.size(), source), std::move(options));
        streamer->addListener(*this);
    }

    void prepareSet(const Event& load, std::span<const std::unique_ptr<Chunk>> /*chunks*/) override {
        prepared.push_back(load);
    }
    void onEvent(const Event& event) override { kinds.push_back(event.kind); }
    void onWarning(const Warning& warning) override { warnings.push_back(warning); }

    Engine& engine() const { return streamer->engine(); }
    Statistics totals() const { return engine().statistics(); }
    void update() { streamer->update(now += std::chrono::milliseconds(100)); }
    void runJobs() {
        for (const Job& job : std::exchange(jobs, {})) {
            job();
        }
    }
    void settle() {
        int updates = 0;
        do {
            runJobs();
            update();
            ASSERT_LT(++updates, 1000);
        } while (!totals().settled());
    }

    std::shared_ptr<MeteredSource> source = std::make_shared<MeteredSource>();
    std::function<void(Job)> start;
    std::vector<Job> jobs;
    std::vector<Event> started;
    std::vector<Event> prepared;
    std::vector<EventKind> kinds;
    std::vector<Warning> warnings;
    Time now{0};
    std::unique_ptr<Streamer> streamer;
};

} // namespace farfield::testing
