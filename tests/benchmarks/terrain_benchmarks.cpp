#include "farfield/import/import.h"
#include "farfield/terrain/pack.h"
#include "targets.h"

#include <benchmark/benchmark.h>
#include <gdal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <fstream>
#include <random>

namespace farfield::benchmarks {
namespace {

namespace fs = std::filesystem;

/// Generated terrains as plain float GeoTIFFs, each made on first use.
class Workshop {
public:
    Workshop() : folder_(fs::temp_directory_path() / ("farfield-terrain-benchmarks-" + std::to_string(getpid()))) {
        GDALAllRegister();
    }
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    fs::path operator/(const std::string& name) const { return folder_ / name; }

    fs::path raster(int side) const {
        fs::path path = folder_ / (std::to_string(side) + ".tif");
        if (!fs::exists(path)) {
            std::ignore =
                writeHeightmap(generateTerrain({.folder = folder_ / std::to_string(side)}, side, 1)->pack, path);
        }
        return path;
    }

    fs::path pack() const { return raster(4097).replace_extension() / "heights.terrain"; }

    fs::path cog(bool again = false) const {
        fs::path path = folder_ / "cog.tif";
        if (again || !fs::exists(path)) {
            GDALDatasetH source = GDALOpen(raster(4097).c_str(), GA_ReadOnly);
            const std::array<const char*, 4> options{"COMPRESS=ZSTD", "PREDICTOR=YES", "RESAMPLING=AVERAGE", nullptr};
            GDALClose(
                GDALCreateCopy(GDALGetDriverByName("COG"), path.c_str(), source, 0, options.data(), nullptr, nullptr));
            GDALClose(source);
        }
        return path;
    }

private:
    fs::path folder_;
};

const Workshop& workshop() {
    static const Workshop shared;
    return shared;
}

/// The whole program, in a process of its own so that its memory can be told.
void importing(benchmark::State& state) {
    std::vector<std::string> words{
        FARFIELD_PROGRAM,   "import", workshop().raster(static_cast<int>(state.range())), "-o",
        workshop() / "out", "--force"};
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", 1, 0);
    }
    double peak = 0;
    while (state.KeepRunning()) {
        pid_t child = 0;
        int status = posix_spawn(&child, arguments[0], &quiet, nullptr, arguments.data(), environ);
        // Its own high-water mark: that of wait4 starts from this process's.
        while (status == 0 && waitpid(child, &status, WNOHANG) == 0) {
            std::ifstream facts("/proc/" + std::to_string(child) + "/status");
            for (std::string line; std::getline(facts, line);) {
                peak = line.starts_with("VmHWM:") ? std::stod(line.substr(6)) / 1024 : peak;
            }
            usleep(2000);
        }
        if (status != 0) {
            state.SkipWithError("the import failed");
        }
    }
    posix_spawn_file_actions_destroy(&quiet);
    state.counters["MiB"] = peak;
    state.counters["MB"] = static_cast<double>(fs::file_size(workshop() / "out/heights.terrain")) / 1e6;
    state.counters["samples"] =
        benchmark::Counter(std::pow(state.range(), 2), benchmark::Counter::kIsIterationInvariantRate);
}

void writingCog(benchmark::State& state) {
    workshop().raster(4097);
    while (state.KeepRunning()) {
        workshop().cog(true);
    }
    state.counters["MB"] = static_cast<double>(fs::file_size(workshop().cog())) / 1e6;
}

/// 33 by 33 samples. Both sum the same heights, to be compared.
void chunkFromPack(benchmark::State& state) {
    const std::shared_ptr<TerrainPack> pack = *TerrainPack::open(workshop().pack());
    std::mt19937 random(1);
    double sum = 0;
    while (state.KeepRunning()) {
        const auto chunk = static_cast<std::div_t>(std::div(static_cast<int>(random() % 16'384), 128));
        const Vec3 corner{chunk.rem * 64.0, 0, chunk.quot * 64.0};
        sum += pack->sample({{corner, corner + Vec3{64, 0, 64}}, 32})->at(0, 32);
    }
    state.counters["sum"] = sum;
}

void chunkFromCog(benchmark::State& state) {
    GDALDatasetH dataset = GDALOpen(workshop().cog().c_str(), GA_ReadOnly);
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    std::mt19937 random(1);
    std::vector<float> heights(std::size_t{33} * 33);
    double sum = 0;
    while (state.KeepRunning()) {
        const std::div_t chunk = std::div(static_cast<int>(random() % 16'384), 128);
        if (GDALRasterIO(band, GF_Read, chunk.rem * 32, 4064 - chunk.quot * 32, 33, 33, heights.data(), 33, 33,
                         GDT_Float32, 0, 0) != CE_None ||
            GDALFlushRasterCache(band) != CE_None) {
            state.SkipWithError("the read failed");
        }
        sum += heights[0];
    }
    state.counters["sum"] = sum;
    GDALClose(dataset);
}

void openingPack(benchmark::State& state) {
    const fs::path path = workshop().pack();
    const auto bytesRead = [] {
        std::string name;
        double count = 0;
        std::ifstream("/proc/self/io") >> name >> count;
        return count;
    };
    const double before = bytesRead();
    while (state.KeepRunning()) {
        if (!TerrainPack::open(path)) {
            state.SkipWithError("it did not open");
        }
    }
    state.counters["percent"] =
        100 * (bytesRead() - before) / static_cast<double>(state.iterations() * fs::file_size(path));
}

BENCHMARK(importing)->Name("import")->Arg(4097)->Arg(16'385)->Iterations(1)->UseRealTime()->Unit(
    benchmark::kMillisecond);
BENCHMARK(writingCog)->Name("cog")->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(chunkFromPack)->Iterations(500)->UseRealTime()->Unit(benchmark::kMicrosecond);
BENCHMARK(chunkFromCog)->Iterations(500)->UseRealTime()->Unit(benchmark::kMicrosecond);
BENCHMARK(openingPack)->Name("open")->Iterations(100)->UseRealTime()->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace farfield::benchmarks

int main(int argc, char** argv) {
    using namespace farfield::benchmarks;
    using enum Target::Bound;
    return runAgainst(
        {{"MB in the pack of 4097 by 4097", "import/4097:MB", "", atMost, 21.4},
         {"importing it, in times GDAL's writing of a zstd COG", "import/4097", "cog", atMost, 1},
         {"a random chunk from that COG, in times one from the pack", "chunkFromCog", "chunkFromPack", atLeast, 2},
         {"the heights that GDAL read, in times the pack's", "chunkFromCog:sum", "chunkFromPack:sum"},
         {"MiB of memory to import 16385 by 16385", "import/16385:MiB", "", atMost, 512},
         {"its time for each sample, in times that of 4097 by 4097", "import/4097:samples", "import/16385:samples",
          atMost, 1.25},
         {"percent of a pack that opening it reads", "open:percent", "", atMost, 1}},
        argc, argv);
}
