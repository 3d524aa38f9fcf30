// Imports the mosaic of FARFIELD_REAL_DATA, beside just reading its tables.
#include "farfield/import/level.h"
#include "farfield/level/table_reader.h"
#include "targets.h"

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <fstream>

namespace farfield::benchmarks {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mosaicObjects = 475'847;
constexpr std::size_t mosaicAssets = 12'760;

fs::path mosaic() {
    const char* data = std::getenv("FARFIELD_REAL_DATA");
    return data != nullptr ? fs::path(data) / "levels/mosaic" : fs::path();
}

/// The most memory that this process has had.
double peakMebibytes() {
    std::ifstream facts("/proc/self/status");
    std::string line;
    while (std::getline(facts, line) && !line.starts_with("VmHWM:")) {
    }
    return std::stod(line.substr(6)) / 1024;
}

void reading(benchmark::State& state) {
    while (state.KeepRunning()) {
        const Result<ObjectTable> objects = readObjectTable(mosaic(), "objects.csv.gz");
        const Result<AssetTable> assets = readAssetTable(mosaic(), {"assets.csv.gz", "dependencies.csv.gz"});
        if (!objects || !assets || objects->size() != mosaicObjects || assets->assets.size() != mosaicAssets) {
            state.SkipWithError("the tables were misread");
        }
    }
}

/// Until the tables and the world are on the disk. With an argument of 1, the folder holds the same level already.
void importing(benchmark::State& state) {
    const LevelRequest request{mosaic() / "objects.csv.gz", mosaic() / "assets.csv.gz",
                               mosaic() / "dependencies.csv.gz",
                               fs::temp_directory_path() / ("farfield-import-benchmarks-" + std::to_string(getpid()))};
    if (state.range() == 1) {
        std::ignore = importLevel(request);
    }
    while (state.KeepRunning()) {
        const Result<LevelResult> result = importLevel(request);
        if (!result || result->level.objects->size() != mosaicObjects || result->keptDesign != (state.range() == 1)) {
            state.SkipWithError("the import failed");
        }
    }
    state.counters["MiB"] = peakMebibytes();
    fs::remove_all(request.folder);
}

} // namespace
} // namespace farfield::benchmarks

int main(int argc, char** argv) {
    using namespace farfield::benchmarks;
    using enum Target::Bound;
    if (std::filesystem::exists(mosaic())) {
        benchmark::RegisterBenchmark("read", reading)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
        benchmark::RegisterBenchmark("import", importing)
            ->Arg(0)
            ->Arg(1)
            ->Iterations(1)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }
    return runAgainst({{"importing the mosaic, in times just reading its tables", "import/0", "read", atMost, 3},
                       {"importing it again into the same folder, likewise", "import/1", "read"},
                       {"a new cell size, in times that import", "cell-size", "import/0", atMost, 0.2},
                       {"ms of it on the window's thread", "cell-size:window_ms"},
                       {"MiB of memory for all of these", "import/1:MiB", "", atMost, 512}},
                      argc, argv);
}
