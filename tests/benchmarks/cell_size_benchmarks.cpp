// Gives the imported mosaic of FARFIELD_REAL_DATA new cell sizes, while its preview runs.
#include "farfield/editing/cell_size.h"
#include "farfield/editing/findings.h"
#include "farfield/import/level.h"
#include "farfield/level/table_cache.h"
#include "farfield/preview/preview.h"
#include "farfield/world/tables.h"

#include <benchmark/benchmark.h>
#include <unistd.h>

namespace farfield::benchmarks {
namespace {

using Clock = std::chrono::steady_clock;

std::filesystem::path mosaicTables() {
    const char* data = std::getenv("FARFIELD_REAL_DATA");
    return data != nullptr ? std::filesystem::path(data) / "levels/mosaic" : std::filesystem::path();
}

/// All that the editor does for a new size but drawing: the edit, the sort, validation, advice, and the preview until
/// it shows every new cell around the player. No size comes twice, so none is found sorted.
void newCellSize(benchmark::State& state) {
    const std::filesystem::path tables = mosaicTables();
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("farfield-cell-size-benchmarks-" + std::to_string(getpid()));
    const Result<LevelResult> imported =
        importLevel({tables / "objects.csv.gz", tables / "assets.csv.gz", tables / "dependencies.csv.gz", folder});
    if (!imported) {
        state.SkipWithError("the import failed");
        return;
    }
    Design start{imported->world};
    TableCache cache;
    for (const std::filesystem::path& file : tableFiles(start.world, folder)) { // or each edit would hash them again
        std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) - std::chrono::minutes(1));
    }
    cache.attach(start.world, folder);

    Time now{0};
    const auto nothing = [](auto&&...) {};
    Preview preview({[&now] { return now; }, nothing, nothing, nullptr, nothing, nothing, nothing, nothing});
    preview.setLiveStorage(Storage{});
    const auto run = [&](const World& world) {
        preview.setWorld(world, folder, nullptr);
        do {
            now += std::chrono::milliseconds(16);
            preview.advance();
        } while (!preview.isSettled());
        return preview.presentSnapshot()->statistics.shown > 0;
    };
    run(start.world);

    double size = cellSizeOf(start.world.groupings[0].grid) / 2;
    Clock::duration onWindowThread{};
    while (state.KeepRunning()) {
        Design design = start;
        const Status edited = setCellSize(design, 0, size *= 1.19);
        const std::vector<std::shared_ptr<const GroupingObjects>> sorted = sortObjects(design.world);
        const Clock::time_point sortedAt = Clock::now();
        const bool valid = cache.attach(design.world, folder).empty() && !hasErrors(validate(design.world));
        if (!edited || !valid || sorted.at(0)->fromTable().rows.size() != 475'847 || !run(design.world)) {
            state.SkipWithError("the preview does not run on all of the objects");
        }
        benchmark::DoNotOptimize(advise(design.world));
        onWindowThread += Clock::now() - sortedAt;
    }
    state.counters["window_ms"] =
        benchmark::Counter(toSeconds(onWindowThread) * 1000, benchmark::Counter::kAvgIterations);
    std::filesystem::remove_all(folder);
}

[[maybe_unused]] const auto* const cellSizeBenchmark = std::filesystem::exists(mosaicTables())
                                                           ? benchmark::RegisterBenchmark("cell-size", newCellSize)
                                                                 ->Iterations(7)
                                                                 ->UseRealTime()
                                                                 ->Unit(benchmark::kMillisecond)
                                                           : nullptr;

} // namespace
} // namespace farfield::benchmarks
