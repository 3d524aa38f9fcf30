#pragma once

#include "farfield/loading/streamer.h"

#include <gtest/gtest.h>

#include <thread>

namespace farfield::testing {

class SizedChunk final : public Chunk {
public:
    std::optional<Bytes> bytes() const override { return 7; }
};

/// Counts its chunks, and can be made to block or to throw.
class TestSource final : public ChunkSource {
public:
    Result<std::unique_ptr<Chunk>> load(const ChunkRequest& request, Cancellation& cancellation) override {
        ++entered;
        while (blocked) {
            if (stopsWhenCancelled && cancellation.requested()) {
                return Error{"stopped"};
            }
            std::this_thread::yield();
        }
        if (request.number == throwsAt) {
            throw std::runtime_error("no such chunk");
        }
        ++loaded;
        return {std::make_unique<SizedChunk>()};
    }

    void free(const ChunkRequest&, std::unique_ptr<Chunk>) override {
        EXPECT_EQ(std::this_thread::get_id(), owner);
        ++freed;
    }

    std::atomic<bool> blocked = false;
    std::atomic<int> entered = 0;
    std::atomic<int> loaded = 0;
    bool stopsWhenCancelled = false;
    int throwsAt = 0;
    int freed = 0;
    std::thread::id owner = std::this_thread::get_id();
};

/// A streamer with a virtual clock, and a listener that records what it is told.
class TestHost : public Listener {
public:
    TestHost(const World& world, Sources sources) : streamer(std::move(*Engine::create(world)), std::move(sources)) {
        streamer.addListener(*this);
    }

    void prepare(SetId, int, std::span<const std::unique_ptr<Chunk>>) override { ++prepared; }
    void onWarning(const Warning& warning) override { warnings.push_back(warning); }

    void update(std::size_t maxPrepared = SIZE_MAX) {
        streamer.update(now += std::chrono::milliseconds(10), maxPrepared);
    }
    void settle() {
        do {
            update();
            std::this_thread::yield();
        } while (!totals().settled());
    }
    Statistics totals() const { return streamer.engine().statistics(); }

    Time now{0};
    int prepared = 0;
    std::vector<Warning> warnings;
    Streamer streamer;
};

inline void waitUntil(const std::function<bool()>& condition) {
    while (!condition()) {
        std::this_thread::yield();
    }
}

} // namespace farfield::testing
