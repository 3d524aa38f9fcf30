#pragma once

#include "farfield/farfield.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace farfield::testing {

#define EXPECT_C_OK(call) EXPECT_EQ(call, FARFIELD_OK) << farfield_last_error()

/// A game on the C interface, which starts with the stored village.
class CGame {
public:
    enum : std::uint8_t { land, houses, ruins, rooms };

    explicit CGame(const std::string& file = "control-1/export.json") {
        EXPECT_C_OK(farfield_open((sourceFolder() / "tests/released" / file).c_str(), &world));
    }
    CGame(const CGame&) = delete;
    CGame& operator=(const CGame&) = delete;
    ~CGame() { farfield_close(world); }

    /// Finishes the loads of the update before, and updates.
    void frame() {
        for (const farfield_event& load : eventsOf(FARFIELD_EVENT_LOAD)) {
            EXPECT_C_OK(farfield_finish_load(world, load.set, 0));
        }
        int count = 0;
        EXPECT_C_OK(farfield_update(world, seconds += 0.1, &count));
        events.assign(count, {.size = sizeof(farfield_event)});
        for (int index = 0; index < count; ++index) {
            EXPECT_C_OK(farfield_get_event(world, index, &events[index]));
        }
        history.insert(history.end(), events.begin(), events.end());
    }

    void settle() {
        int frames = 0;
        do {
            frame();
            ASSERT_LT(++frames, 1000);
        } while (statistics().settled == 0);
    }

    /// In the last update.
    std::vector<farfield_event> eventsOf(int kind) const {
        std::vector<farfield_event> chosen = events;
        std::erase_if(chosen, [kind](const farfield_event& event) { return event.kind != kind; });
        return chosen;
    }

    farfield_statistics statistics() const {
        farfield_statistics totals{.size = sizeof(totals)};
        EXPECT_C_OK(farfield_get_statistics(world, &totals));
        return totals;
    }

    std::vector<farfield_listed_cell> list(int which = FARFIELD_LIST_WORLD_CELLS) const {
        std::size_t count = 0;
        farfield_list_cells(world, which, nullptr, 0, &count);
        std::vector<farfield_listed_cell> cells(count, {.size = sizeof(farfield_listed_cell)});
        EXPECT_C_OK(farfield_list_cells(world, which, cells.data(), cells.size(), &count));
        return cells;
    }

    farfield_player spawnHero() const {
        farfield_player hero{};
        EXPECT_C_OK(farfield_spawn_player(world, "hero", &hero));
        return hero;
    }

    farfield_world world{};
    double seconds = 0;
    std::vector<farfield_event> events;
    /// The events of all updates. Their messages are no longer valid.
    std::vector<farfield_event> history;
};

} // namespace farfield::testing
