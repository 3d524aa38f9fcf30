#pragma once

#include "preview/test_access.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <semaphore>

namespace farfield::testing {

using namespace std::chrono_literals;

/// A Preview on a clock that the test advances.
class PreviewTest : public ::testing::Test {
protected:
    PreviewTest() { preview.setLiveStorage(Storage{}); }

    /// Lets real time pass, and calls `advance` whenever the preview has asked for it.
    void pass(Time duration) {
        const Time end = realTime + duration;
        while (scheduled && *scheduled <= end) {
            realTime = *scheduled;
            scheduled.reset();
            preview.advance();
        }
        realTime = end;
    }

    void settle() {
        pass(1s);
        while (!preview.isSettled()) {
            ASSERT_TRUE(loadsEnded.try_acquire_for(2min));
            preview.wake();
            pass(1ms);
        }
    }

    void setWorld(const Scenario* playing = nullptr) { preview.setWorld(world, folder.path(), playing); }
    Statistics statistics() const { return preview.presentSnapshot()->statistics; }

    void moveHero(int row, int column) {
        world.players[0].position = middleOf(row, column);
        setWorld();
        pass(1s);
    }

    ScratchFolder folder;
    World world = landWith("[{bytes: 1 MiB, pool: {kind: distance, distance: 3, interval: 100 s}}]", R"(
blueprints: [{name: walk, rings: [1]}]
regions: [{name: harbour, cells: [{grouping: land, rows: 20, columns: 20}]}, {name: empty, cells: []}]
players: [{name: hero, position: [450, 0, 450], blueprints: {land: walk}}]
)");
    const Scenario scenario = scenarioFrom("storage: {preset: hdd}\nsteps: [settle, {wait: 5 s}]");
    Time realTime{0};
    std::optional<Time> scheduled;
    std::counting_semaphore<> loadsEnded{0};
    std::vector<std::string> warnings;
    Preview preview{
        {.realTime = [this] { return realTime; },
         .scheduleAdvance = [this](Time delay) { scheduled = realTime + delay; },
         .onLoadEnded = [this] { loadsEnded.release(); },
         .readModel = [](const FileChunk&, ColouredMesh&) -> Status { return Error{"these tests have no models"}; },
         .onChanged = [] {},
         .onRestarted = [] {},
         .onModeChanged = [] {},
         .onWarning = [this](const std::string& message, const auto&) { warnings.push_back(message); }}};
};

} // namespace farfield::testing
