#include "editor/editor_driver.h"
#include "style/theme.h"
#include "targets.h"

#include <QApplication>
#include <QDir>
#include <QEventLoop>
#include <QProcess>
#include <benchmark/benchmark.h>

#include <ctime>
#include <numbers>

namespace farfield::benchmarks {
namespace {

using testing::EditorDriver;

constexpr QSize windowSize(1600, 900);

constexpr std::int64_t framesPerLap = 90;

/// The real worlds are seen from closer up than the sample, so a drag goes further in pixels to stream as much.
constexpr double realWorldLap = 1.7;

/// An ellipse in the view. At a size of 1, the sample has a new cell every seven frames or so.
QPoint onTheRound(QPointF start, std::int64_t frame, double size) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(frame) / framesPerLap;
    return (start + QPointF(105 * std::sin(angle), 37 * (1 - std::cos(angle))) * size).toPoint();
}

/// Imports one of the levels under FARFIELD_REAL_DATA, once. Empty if it is not there.
std::filesystem::path importedLevel(const QString& name, const QString& extension) {
    static const QTemporaryDir folder;
    const QDir level(qEnvironmentVariable("FARFIELD_REAL_DATA") + "/levels/" + name);
    const QString world = folder.filePath(name + "/world.yaml");
    if (level.exists() && !QFile::exists(world)) {
        QProcess import;
        import.start(FARFIELD_PROGRAM,
                     {"import", level.filePath("objects" + extension), "--assets", level.filePath("assets" + extension),
                      "--needs", level.filePath("dependencies" + extension), "-o", folder.filePath(name)});
        import.waitForFinished(-1);
    }
    return QFile::exists(world) ? world.toStdString() : "";
}

QString pyreneesHeights() {
    return qEnvironmentVariable("FARFIELD_REAL_DATA") + "/terrain/N42E001.hgt";
}

/// Imports the Pyrenees with a horizon of 40 km, once.
std::filesystem::path importedPyrenees() {
    static const QTemporaryDir folder;
    const QString world = folder.filePath("pyrenees/world.yaml");
    if (!QFile::exists(world)) {
        QProcess import;
        import.start(FARFIELD_PROGRAM,
                     {"import", pyreneesHeights(), "--view-distance", "40km", "-o", folder.filePath("pyrenees")});
        import.waitForFinished(-1);
    }
    return world.toStdString();
}

/// At stops along the way of the drag, so that both draw the same amount of terrain.
void standStill(benchmark::State& state, EditorDriver& editor, double lapSize) {
    editor.settle();
    const QPointF start = editor.pinOf(0);
    editor.pickUp(0);
    for (int frame = 0; state.KeepRunning(); ++frame) {
        if (frame % (framesPerLap / 6) == 0) {
            state.PauseTiming();
            editor.dragTo(onTheRound(start, frame, lapSize));
            editor.settle();
            state.ResumeTiming();
        }
        editor.awaitFrame();
    }
    state.counters["fps"] = benchmark::Counter(1, benchmark::Counter::kIsIterationInvariantRate);
}

void stillFrames(benchmark::State& state) {
    EditorDriver editor({}, windowSize, EditorDriver::Start::asForAUser);
    standStill(state, editor, 1);
}

/// `loadsPerFrame` and `objectsPerFrame` are the least that show that it streamed and drew.
void drag(benchmark::State& state, EditorDriver& editor, double lapSize, double loadsPerFrame,
          double objectsPerFrame = 500) {
    editor.settle();
    const QPointF start = editor.pinOf(0);
    const std::int64_t loadsBefore = editor.engine().statistics().loads;
    editor.pickUp(0);
    const std::int64_t framesBefore = editor.view().framesDrawn();
    double objects = 0;
    double triangles = 0;
    for (int frame = 0; state.KeepRunning(); ++frame) {
        const std::int64_t drawn = editor.view().framesDrawn();
        editor.dragTo(onTheRound(start, frame, lapSize)); // which handles events, and so may draw
        if (editor.view().framesDrawn() == drawn) {
            editor.awaitFrame();
        }
        const ObjectCounts counts = editor.view().objectCounts();
        objects += static_cast<double>(counts.models + counts.boxes + counts.dots);
        triangles += static_cast<double>(counts.triangles + editor.view().terrainCounts().triangles);
    }
    if (objects < objectsPerFrame * static_cast<double>(state.iterations())) {
        state.SkipWithError("the drag hardly drew objects");
    }
    if (editor.view().framesDrawn() - framesBefore != state.iterations()) {
        state.SkipWithError("the drag did not draw one frame for each move");
    }
    const auto loads = static_cast<double>(editor.engine().statistics().loads - loadsBefore);
    if (loads < loadsPerFrame * static_cast<double>(state.iterations())) {
        state.SkipWithError("the drag hardly streamed");
    }
    state.counters["loads"] = benchmark::Counter(loads, benchmark::Counter::kAvgIterations);
    state.counters["objects"] = benchmark::Counter(objects, benchmark::Counter::kAvgIterations);
    state.counters["triangles"] = benchmark::Counter(triangles, benchmark::Counter::kAvgIterations);
    state.counters["fps"] = benchmark::Counter(1, benchmark::Counter::kIsIterationInvariantRate);
}

void dragFrames(benchmark::State& state) {
    EditorDriver editor({}, windowSize, EditorDriver::Start::asForAUser);
    drag(state, editor, 1, 1);
}

void dragInNapata(benchmark::State& state) {
    EditorDriver editor(importedLevel("napata", ".csv"), windowSize, EditorDriver::Start::asForAUser);
    drag(state, editor, realWorldLap, 0.2);
}

/// The camera frames the whole horizon, or with an argument of 1 looks out to it from 20 km behind the player.
void lookAtPyrenees(const benchmark::State& state, EditorDriver& editor) {
    editor.settle();
    if (state.range() == 1) {
        Camera camera = editor.view().camera();
        camera.target = editor.view().onSurface(editor.actorPosition(0));
        camera.distance = 20'000;
        camera.pitch = 0.3;
        editor.view().setCamera(camera);
    }
}

void stillOverPyrenees(benchmark::State& state) {
    EditorDriver editor(importedPyrenees(), windowSize, EditorDriver::Start::asForAUser);
    lookAtPyrenees(state, editor);
    standStill(state, editor, realWorldLap);
}

void dragOverPyrenees(benchmark::State& state) {
    EditorDriver editor(importedPyrenees(), windowSize, EditorDriver::Start::asForAUser);
    lookAtPyrenees(state, editor);
    drag(state, editor, realWorldLap, state.range() == 0 ? 1 : 0.1, 0);
    if (editor.view().terrainCounts().meshes < 10) {
        state.SkipWithError("the drag hardly drew terrain");
    }
}

void turnInPyrenees(benchmark::State& state) {
    EditorDriver editor(importedPyrenees(), windowSize, EditorDriver::Start::asForAUser);
    editor.settle();
    editor.trigger("eye-level");
    editor.settle();
    while (state.KeepRunning()) {
        Camera camera = editor.view().camera();
        camera.orbit(2 * std::numbers::pi / framesPerLap, 0);
        editor.view().setCamera(camera);
        editor.awaitFrame();
    }
    state.counters["fps"] = benchmark::Counter(1, benchmark::Counter::kIsIterationInvariantRate);
}

void registerPyrenees() {
    if (!QFile::exists(pyreneesHeights())) {
        return;
    }
    for (const auto& [name, run] :
         {std::pair{"pyrenees-still", &stillOverPyrenees}, {"pyrenees-drag", &dragOverPyrenees}}) {
        benchmark::RegisterBenchmark(name, run)
            ->DenseRange(0, 1)
            ->Iterations(2 * framesPerLap)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RegisterBenchmark("pyrenees-turn", &turnInPyrenees)
        ->Iterations(framesPerLap)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

/// With every cell of the mosaic loaded, the camera turns above it and looks to the horizon.
void orbitInMosaic(benchmark::State& state) {
    EditorDriver editor(importedLevel("mosaic", ".csv.gz"), windowSize, EditorDriver::Start::asForAUser);
    std::ignore = editor.window.bench().edit("See all", [](Design& design) {
        design.world.budget = {.loads = 64};
        for (Blueprint& blueprint : design.world.blueprints) {
            blueprint = {.name = blueprint.name, .ranges = {25'000}};
        }
    });
    editor.settle();
    Camera camera = editor.view().camera();
    camera.target = editor.actorPosition(0);
    camera.distance = 900;
    camera.pitch = 0.3;
    while (state.KeepRunning()) {
        camera.orbit(2 * std::numbers::pi / framesPerLap, 0);
        editor.view().setCamera(camera);
        editor.awaitFrame();
    }
    if (editor.view().objectCounts().shown != 475'847) {
        state.SkipWithError("not all of the mosaic was shown");
    }
    state.counters["fps"] = benchmark::Counter(1, benchmark::Counter::kIsIterationInvariantRate);
}

/// With all of the mosaic on the map, as its density.
void panOfMosaic(benchmark::State& state) {
    EditorDriver editor(importedLevel("mosaic", ".csv.gz"), windowSize);
    editor.settle();
    Bounds view = editor.map().mapFrame().visible();
    for (int step = 0; state.KeepRunning(); ++step) {
        view.max.x += step % 20 < 10 ? 100 : -100;
        editor.map().frame(view);
        editor.map().repaint();
    }
}

void registerRealLevels() {
    if (!QDir(qEnvironmentVariable("FARFIELD_REAL_DATA") + "/levels/mosaic").exists()) {
        return;
    }
    for (const auto& [name, run] :
         {std::pair{"napata", &dragInNapata}, {"mosaic-orbit", &orbitInMosaic}, {"mosaic-pan", &panOfMosaic}}) {
        benchmark::RegisterBenchmark(name, run)
            ->Iterations(2 * framesPerLap)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
}

void idle(benchmark::State& state) {
    EditorDriver editor({}, windowSize, EditorDriver::Start::asForAUser);
    editor.settle();
    const std::int64_t frames = editor.view().framesDrawn();
    const std::clock_t before = std::clock();
    constexpr std::chrono::seconds time(3);
    while (state.KeepRunning()) {
        QEventLoop loop;
        QTimer::singleShot(time, Qt::PreciseTimer, &loop, &QEventLoop::quit);
        loop.exec();
    }
    state.counters["percent"] = 100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / toSeconds(time);
    state.counters["frames"] = static_cast<double>(editor.view().framesDrawn() - frames);
}

BENCHMARK(stillFrames)->Name("still")->Iterations(framesPerLap)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(dragFrames)->Name("drag")->Iterations(2 * framesPerLap)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(idle)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace farfield::benchmarks

int main(int argc, char** argv) {
    using namespace farfield::benchmarks;
    const farfield::testing::TemporaryHome home;
    const QApplication application(argc, argv);
    farfield::applyTheme();
    registerRealLevels();
    registerPyrenees();
    using enum Target::Bound;
    return runAgainst(
        {{"a frame during a drag, in times a still one", "drag", "still", atMost, 1.3},
         {"still frames a second", "still:fps", "", atLeast, 20},
         {"frames a second during a drag", "drag:fps", "", atLeast, 20},
         {"the same in napata", "napata:fps", "", atLeast, 20},
         {"the same over the Pyrenees, with all of a 40 km horizon in view", "pyrenees-drag/0:fps", "", atLeast, 20},
         {"a frame of that, in times a still one", "pyrenees-drag/0", "pyrenees-still/0", atMost, 1.3},
         {"frames a second during a drag there, looking out to the horizon", "pyrenees-drag/1:fps", "", atLeast, 20},
         {"a frame of that, in times a still one", "pyrenees-drag/1", "pyrenees-still/1", atMost, 1.3},
         {"frames a second, turning there at eye level", "pyrenees-turn:fps", "", atLeast, 20},
         {"frames a second with all of the mosaic's objects loaded", "mosaic-orbit:fps", "", atLeast, 10},
         {"a pan of the mosaic's map, in times one of 16 by 16 empty cells", "mosaic-pan", "pan/16", atMost, 5},
         {"frames drawn while idle", "idle:frames", "", atMost, 0},
         {"percent of a core used while idle", "idle:percent", "", atMost, 2},
         {"opening 1024 by 1024 with 500 regions, in times 16 by 16", "open/1024", "open/16", atMost, 1.5},
         {"a brush stroke on it, in times one on 16 by 16", "stroke/1024", "stroke/16", atMost, 2},
         {"a pan of its map, in times one on 16 by 16", "pan/1024", "pan/16", atMost, 2},
         {"a frame of 10,000 cells with overlays, in times one without", "overlays/1", "overlays/0", atMost, 1.5},
         {"the same from close enough for marks to show", "overlays/3", "overlays/2", atMost, 1.5},
         {"frames a second with 200 travelling players", "crowd:fps", "", atLeast, 10},
         {"their share of real time", "crowd:pace", "", atLeast, 0.95},
         {"heap in minutes 8 to 10 of endless travel, in times minutes 3 to 5", "endless:heap", "", atMost, 1.1},
         {"scene objects, likewise", "endless:objects", "", atMost, 1.1}},
        argc, argv);
}
