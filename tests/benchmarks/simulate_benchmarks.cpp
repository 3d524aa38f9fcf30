#include "farfield/formats/documents.h"
#include "farfield/scenario/scenario_file.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/text.h"

#include <benchmark/benchmark.h>

#include <sstream>

namespace farfield::benchmarks {
namespace {

std::string worldText(const std::string& blueprint) {
    std::string text = R"(format: farfield-world/1
endless: [rows, columns]
budget: {memory: 1 GiB, loads: 8}
groupings:
  - name: land
    grid: {rows: {count: 512, size: 64}, columns: {count: 512, size: 64}}
    lods:
      - {bytes: 2 MiB, pool: {kind: distance, distance: 4}}
      - {bytes: 512 KiB, pool: {kind: distance, distance: 6}}
      - {bytes: 64 KiB, pool: {kind: distance, distance: 10}}
blueprints: [{name: walk, )" +
                       blueprint + "}]\nplayers:\n";
    for (int player = 0; player < 4; ++player) {
        text +=
            text::join("  - {name: p", player, ", position: [", player * 700, ", 0, 0], blueprints: {land: walk}}\n");
    }
    return text;
}

constexpr const char* oneHour = R"(format: farfield-scenario/1
storage: sata-ssd
steps:
  - travel: {name: p0, speed: 30, through: [[100000, 0, 50000]]}
  - travel: {name: p1, speed: 30, through: [[-30000, 0, 110000]]}
  - travel: {name: p2, speed: 30, through: [[40000, 0, -40000], [90000, 0, 0]]}
  - travel: {name: p3, speed: 30, through: [[-110000, 0, 300]]}
  - wait: 60 min
  - snapshot: end
)";

/// From the files' text to the report's.
void simulateAnHour(benchmark::State& state, const char* blueprint) {
    while (state.KeepRunning()) {
        const World world = Document::parse(worldText(blueprint), "world.yaml").readWorld().value_or(World{});
        const Scenario scenario = readScenario(Document::parse(oneHour, "hour.yaml"), &world).value_or(Scenario{});
        const Report report = std::get<Report>(simulate(world, scenario));
        std::ostringstream json;
        writeJson(report, json);
        if (report.time != std::chrono::hours(1) || report.summary.loads < 100'000 ||
            report.summary.voidTime.count() > 0) {
            state.SkipWithError("the players did not stream for an hour");
        }
        state.counters["loads"] = static_cast<double>(report.summary.loads);
    }
    state.counters["speed"] = benchmark::Counter(3600, benchmark::Counter::kIsIterationInvariantRate);
}

BENCHMARK_CAPTURE(simulateAnHour, rings, "rings: [2, 4, 8], cushion: 8")
    ->Name("simulate/rings")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(simulateAnHour, ranges, "ranges: [128, 256, 512], cushion: 8")
    ->Name("simulate/ranges")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK_CAPTURE(simulateAnHour, ahead, "ranges: [128, 256, 512], cushion: 8, look_ahead: 1.5 s")
    ->Name("simulate/look-ahead")
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

} // namespace
} // namespace farfield::benchmarks
