#include "editor/editor_driver.h"
#include "farfield/world/text.h"
#include "scratch_world.h"

#include <QtTest/qtest_widgets.h>
#include <QtTest/qtestmouse.h>
#include <benchmark/benchmark.h>

// The same work on a grid of 16 by 16 with one region, and on one of 1024 by 1024 with 500.
namespace farfield::benchmarks {
namespace {

std::string worldOfSide(std::int64_t side) {
    std::string text = text::join(
        "budget: {loads: 16}\ngroupings:\n  - name: land\n    source: {kind: noise}\n    grid: {rows: {count: ", side,
        ", size: 256}, columns: {count: ", side,
        ", size: 256}}\n    lods: [{}, {resolution: 16}, {resolution: 8}]\nblueprints: [{name: walk, rings: [1, 3, "
        "6]}]\n"
        "players: [{name: hero, position: [2000, 0, 2000], blueprints: {land: walk}}]\nregions:\n");
    for (std::int64_t region = 0; region < (side > 16 ? 500 : 1); ++region) {
        text += text::join("  - name: region-", region, "\n    cells:\n");
        for (std::int64_t box = 0; box < 3; ++box) {
            const std::int64_t row = 1 + region / 23 * 44 + box * 2;
            const std::int64_t column = 1 + region % 23 * 44;
            text += text::join("      - {grouping: land, lod: 1, rows: ", row, "..", row + 1, ", columns: ", column,
                               "..", column + box, "}\n");
        }
    }
    return text;
}

/// From the file to a window in which all has loaded and been drawn.
void opening(benchmark::State& state) {
    const ScratchWorld world(worldOfSide(state.range()));
    testing::EditorDriver editor(world.path(), {1600, 900});
    editor.settle();
    while (state.KeepRunning()) {
        std::ignore = editor.window.files().openWorld(world.path().c_str());
        editor.settle();
    }
    if (editor.engine().statistics().shown != 169) {
        state.SkipWithError("the world did not load");
    }
}

/// Ten cells of a loaded region, each drawn in both views, and the stroke taken back.
void stroke(benchmark::State& state) {
    const ScratchWorld world(worldOfSide(state.range()));
    testing::EditorDriver editor(world.path(), {1600, 900});
    editor.clickInOutline({ItemKind::region}, true);
    editor.clickInOutline({ItemKind::region});
    editor.map().frame({{0, 0, 0}, {4096, 0, 4096}});
    editor.press(Qt::Key_B);
    editor.settle();
    while (state.KeepRunning()) {
        const QPoint start = editor.onMap(15, 3);
        const QPoint step = editor.onMap(15, 4) - start;
        QTest::mousePress(&editor.map(), Qt::LeftButton, {}, start);
        for (int cell = 1; cell < 10; ++cell) {
            editor.moveOnMap(start + step * cell, Qt::LeftButton);
            editor.awaitFrame();
        }
        QTest::mouseRelease(&editor.map(), Qt::LeftButton, {}, start + step * 9);
        editor.awaitFrame();
        state.PauseTiming();
        if (editor.world().regions[0].cells.size() != 4) {
            state.SkipWithError("the stroke did not paint one box");
        }
        editor.document().history().undo();
        editor.settle();
        state.ResumeTiming();
    }
}

/// With the whole grid in view, and so all of its regions.
void pan(benchmark::State& state) {
    const ScratchWorld world(worldOfSide(state.range()));
    testing::EditorDriver editor(world.path(), {1600, 900});
    editor.settle();
    const QPoint middle = editor.map().rect().center();
    const Vec3 before = editor.map().mapFrame().centre;
    QTest::mousePress(&editor.map(), Qt::MiddleButton, {}, middle);
    for (int step = 0; state.KeepRunning(); ++step) {
        editor.moveOnMap(middle + QPoint(5 + step % 10, step % 40), Qt::MiddleButton);
        editor.map().repaint();
    }
    if (editor.map().mapFrame().centre == before) {
        state.SkipWithError("the map did not move");
    }
}

BENCHMARK(opening)->Name("open")->Arg(16)->Arg(1024)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(stroke)->Arg(16)->Arg(1024)->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(pan)->Arg(16)->Arg(1024)->Iterations(200)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace farfield::benchmarks
