#include "targets.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <optional>

namespace farfield::benchmarks {
namespace {

class Collector final : public benchmark::ConsoleReporter {
public:
    Collector() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        std::vector<Run> shown;
        for (const Run& run : runs) {
            failed = failed || run.error_occurred;
            if (run.run_type == Run::RT_Iteration && !run.error_occurred) {
                const std::string name =
                    run.run_name.function_name + (run.run_name.args.empty() ? "" : "/") + run.run_name.args;
                figures_[name].push_back(run.real_accumulated_time * 1e6 / static_cast<double>(run.iterations));
                for (const auto& [counter, value] : run.counters) {
                    figures_[name + ':' += counter].push_back(value);
                }
            }
            if (run.error_occurred || run.aggregate_name == "median" || run.repetitions == 1) {
                shown.push_back(run);
            }
        }
        ConsoleReporter::ReportRuns(shown);
    }

    std::optional<double> median(const std::string& figure) {
        std::vector<double>& values = figures_[figure];
        std::sort(values.begin(), values.end());
        return values.empty() ? std::nullopt : std::optional(values[values.size() / 2]);
    }

    bool failed = false;

private:
    std::map<std::string, std::vector<double>> figures_;
};

void print(const Target& target, Collector& results) {
    const std::optional<double> numerator = results.median(target.numerator);
    const std::optional<double> denominator = target.denominator.empty() ? 1 : results.median(target.denominator);
    std::printf("%-66s", target.description.c_str());
    if (!numerator || !denominator) {
        std::printf("   not run\n");
        return;
    }
    const double value = *numerator / *denominator;
    std::printf("%10.2f", value);
    if (target.bound != Target::Bound::none) {
        const bool atMost = target.bound == Target::Bound::atMost;
        const bool met = atMost ? value <= target.limit : value >= target.limit;
        std::printf("   %s: at %s %g", met ? "met" : "MISSED", atMost ? "most" : "least", target.limit);
    }
    std::printf("\n");
}

} // namespace

int runAgainst(const std::vector<Target>& targets, int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    Collector results;
    benchmark::RunSpecifiedBenchmarks(&results);
    benchmark::Shutdown();
    std::printf("\n");
    for (const Target& target : targets) {
        print(target, results);
    }
    return results.failed ? 1 : 0;
}

} // namespace farfield::benchmarks
