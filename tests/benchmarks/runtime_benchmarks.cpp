#include "farfield/farfield.h"
#include "farfield/world/text.h"
#include "support/files.h"
#include "support/heap_meter.h"
#include "targets.h"

#include <benchmark/benchmark.h>

// Opening the mosaic's export, and that of the same world with every tenth of its objects.
namespace farfield::benchmarks {
namespace {

/// Exports the mosaic once for each cell size and share. Empty without the real data, or if that fails.
std::filesystem::path exportedMosaic(std::int64_t cellSize, std::int64_t keepEvery) {
    static const testing::ScratchFolder folder;
    const std::optional<std::filesystem::path> levels = testing::realData("levels");
    const std::filesystem::path file = folder / text::join(cellSize, "-", keepEvery, ".json");
    if (levels && !std::filesystem::exists(file)) {
        const std::string from = (*levels / "mosaic").string();
        const std::string axis = text::join("{count: ", std::int64_t{68} * 256 / cellSize, ", size: ", cellSize, "}");
        folder.write("world.yaml", text::join("format: farfield-world/1\nasset_table: {file: '", from,
                                              "/assets.csv.gz', needs: '", from,
                                              "/dependencies.csv.gz'}\ngroupings:\n  - name: all\n    lods: [{}]\n"
                                              "    source: {kind: objects, file: objects.csv}\n    grid: {rows: ",
                                              axis, ", columns: ", axis, "}\n"));
        testing::runIn(folder, text::join("gzip -dc '", from, "/objects.csv.gz' | awk '(NR - 1) % ", keepEvery,
                                          " == 0' >objects.csv && '" FARFIELD_PROGRAM "' export world.yaml -o ",
                                          file.filename().string()));
    }
    return std::filesystem::exists(file) ? file : "";
}

void opening(benchmark::State& state) {
    const std::filesystem::path file = exportedMosaic(state.range(0), state.range(1));
    while (state.KeepRunning()) {
        const std::int64_t before = testing::heapBytesInUse();
        testing::takePeakHeapBytes();
        farfield_world world{};
        const farfield_status status = farfield_open(file.c_str(), &world);
        state.PauseTiming();
        state.counters["kept"] = static_cast<double>(testing::heapBytesInUse() - before);
        state.counters["peak"] = static_cast<double>(testing::takePeakHeapBytes() - before);
        std::int32_t assets = 0;
        if (status != FARFIELD_OK || farfield_count_assets(world, &assets) != FARFIELD_OK || assets != 12'760) {
            state.SkipWithError("the mosaic did not open with all its assets");
            return;
        }
        farfield_close(world);
        state.ResumeTiming();
    }
    state.counters["file"] =
        static_cast<double>(std::filesystem::file_size(std::filesystem::path(file).replace_extension(".objects")));
}

} // namespace
} // namespace farfield::benchmarks

int main(int argc, char** argv) {
    using namespace farfield;
    using benchmarks::Target;
    std::vector<Target> targets;
    for (const std::int64_t cellSize : {64, 128, 256}) {
        for (const std::int64_t keepEvery : {1, 10}) {
            if (testing::realData("levels")) {
                // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
                benchmark::RegisterBenchmark("open", benchmarks::opening)
                    ->Args({cellSize, keepEvery})
                    ->Iterations(30)
                    ->Unit(benchmark::kMillisecond);
            }
        }
        for (const auto& [what, counter] : {std::pair{"time", ""}, {"peak heap", ":peak"}, {"kept heap", ":kept"}}) {
            targets.push_back({text::join("farfield_open, mosaic / a tenth of it, ", cellSize, " m cells: ", what),
                               text::join("open/", cellSize, "/1", counter),
                               text::join("open/", cellSize, "/10", counter), Target::Bound::atMost, 2});
        }
    }
    return benchmarks::runAgainst(targets, argc, argv);
}
