#include "editor/editor_driver.h"
#include "farfield/world/text.h"
#include "scratch_world.h"

#include <benchmark/benchmark.h>
#include <malloc.h>

namespace farfield::benchmarks {
namespace {

void playScenario(testing::EditorDriver& editor, double speed) {
    editor.choose("The scenario that Play plays", "scenario");
    editor.preview().setSpeed(speed);
    editor.press(Qt::Key_Space);
}

/// 10,201 shown cells around a player that has left a pooled trail, with every overlay or with none. The camera turns,
/// and a frame is timed from the request to the pixels, without the viewport's pause between frames.
void overlays(benchmark::State& state) {
    const ScratchWorld world(R"(budget: {loads: 20000}
groupings:
  - name: land
    grid: {rows: {count: 200, size: 100}, columns: {count: 200, size: 100}}
    lods: [{pool: {kind: distance, distance: 40}}, {pool: {kind: lru, capacity: 5000}}, {}]
blueprints: [{name: wide, rings: [15, 30, 50], cushion: 20}]
regions: [{name: town, load_at_start: true, cells: [{grouping: land, rows: 90..110, columns: 90..110}]}]
players: [{name: hero, position: [8000, 0, 10000], blueprints: {land: wide}}]
keep_alives: [{name: fire, grouping: land, position: [11000, 0, 9000], margin: 500}]
)");
    testing::EditorDriver editor(world.path(), {1600, 900});
    editor.settle();
    editor.clickInOutline({ItemKind::player});
    editor.enter("position/x", "10000");
    const bool on = state.range() % 2 != 0;
    editor.window.bench().changeFocus([on](Focus& focus) {
        focus.view.colourBy = on ? ColourBy::lod : ColourBy::nothing;
        focus.view.outlines = focus.view.marks = on;
        focus.guides = {on, on, on, on};
    });
    state.range() < 2 ? editor.view().frameAll()
                      : editor.view().frame({{6200, 0, 8800}, {8600, 0, 11'200}}); // on the trail
    editor.settle();
    while (state.KeepRunning()) {
        Camera camera = editor.view().camera();
        camera.orbit(0.01, 0);
        editor.view().setCamera(camera);
        editor.view().drawFrame();
    }
    if (editor.engine().statistics().shown < 10'000 || editor.engine().statistics().pooled < 1000) {
        state.SkipWithError("the cells did not load");
    }
}

/// Each has 25 cells of terrain, and crosses one every four seconds.
void crowdOfPlayers(benchmark::State& state) {
    std::string players = "players:\n";
    std::string steps = "storage: nvme\nsteps:\n  - settle\n";
    for (int player = 0; player < 200; ++player) {
        const int x = 2000 + player % 15 * 2000;
        const int z = 2000 + player / 15 * 2000;
        players += text::join("  - {name: p", player, ", position: [", x, ", 0, ", z, "], blueprints: {land: walk}}\n");
        steps += text::join("  - travel: {name: p", player, ", speed: 64, through: [[", 32'000 - z, ", 0, ", x, "], [",
                            x, ", 0, 16000]]}\n");
    }
    const ScratchWorld world(R"(budget: {loads: 64}
groupings:
  - name: land
    source: {kind: noise}
    grid: {rows: {count: 128, size: 256}, columns: {count: 128, size: 256}}
    lods: [{bytes: 64 KiB, pool: {kind: distance, distance: 2}}, {bytes: 16 KiB, resolution: 8}]
blueprints: [{name: walk, rings: [1, 2]}]
)" + players,
                             steps + "  - settle\n");
    testing::EditorDriver editor(world.path(), {1600, 900});
    playScenario(editor, 1);
    editor.waitFor([&] { return editor.preview().time() > std::chrono::seconds(3); }, "the start");
    const Time start = editor.preview().time();
    while (state.KeepRunning()) {
        editor.awaitFrame();
    }
    state.counters["fps"] = benchmark::Counter(1, benchmark::Counter::kIsIterationInvariantRate);
    state.counters["pace"] =
        benchmark::Counter(toSeconds(editor.preview().time() - start), benchmark::Counter::kIsRate);
    if (editor.engine().statistics().shown < 3000 || editor.preview().hasEnded()) {
        state.SkipWithError("the players did not travel");
    }
}

/// Ten minutes at 300 m/s, played at ten times the speed with the camera following: 700 cells of new terrain in a row.
void endlessTravel(benchmark::State& state) {
    const ScratchWorld world(
        R"(endless: [rows, columns]
budget: {loads: 16}
groupings:
  - name: land
    source: {kind: noise}
    grid: {rows: {count: 64, size: 256}, columns: {count: 64, size: 256}}
    lods: [{resolution: 16, pool: {kind: distance, distance: 3}}, {resolution: 8}]
blueprints: [{name: fly, rings: [1, 3]}]
players: [{name: hero, blueprints: {land: fly}}]
)",
        "storage: nvme\nsteps: [{travel: {name: hero, speed: 300, through: [[180000, 0, 9000]]}}, settle]\n");
    testing::EditorDriver editor(world.path(), {1600, 900});
    editor.settle();
    editor.trigger("follow");
    playScenario(editor, 10);
    std::array<double, 11> heap{};
    std::array<double, 11> objects{};
    while (state.KeepRunning()) {
        for (int frame = 0; !editor.preview().hasEnded(); ++frame) {
            editor.awaitFrame();
            if (frame % 10 == 0) {
                const auto minute = std::chrono::duration_cast<std::chrono::minutes>(editor.preview().time()).count();
                heap.at(minute) =
                    std::max(heap.at(minute), static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd));
                objects.at(minute) = std::max(objects.at(minute), static_cast<double>(editor.view().sceneObjects()));
            }
        }
    }
    const auto growth = [](const std::array<double, 11>& peaks) {
        return std::max({peaks[7], peaks[8], peaks[9]}) / std::max({peaks[2], peaks[3], peaks[4]});
    };
    state.counters["heap"] = growth(heap);
    state.counters["objects"] = growth(objects);
    state.counters["MiB"] = heap[9] / (1 << 20);
    state.counters["nodes"] = objects[9];
}

BENCHMARK(overlays)->DenseRange(0, 3)->Iterations(60)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(crowdOfPlayers)->Name("crowd")->Iterations(120)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(endlessTravel)->Name("endless")->Iterations(1)->Repetitions(1)->UseRealTime()->Unit(benchmark::kSecond);

} // namespace
} // namespace farfield::benchmarks
