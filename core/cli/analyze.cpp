#include "commands.h"
#include "farfield/analysis/pictures.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/simulation/chrome_trace.h"
#include "farfield/simulation/simulation.h"
#include "inputs.h"
#include "outputs.h"
#include "progress.h"

namespace farfield::cli {

Exit analyze(const std::string& worldFile, const AnalysisRequest& request, const Outputs& outputs) {
    Document document = Document::open(pathFromUtf8(worldFile));
    const std::optional<Project> project = openProject(document);
    if (!project) {
        printDiagnostics(document);
        return Exit::failure;
    }
    const World& world = project->world;
    const Result<Analysis> analysis =
        withProgress([&](Work& work) { return analyse(world, project->sources, request, work); });
    const std::optional<std::string> breach = analysis ? budgetBreach(world, *analysis) : std::nullopt;
    if (breach) {
        document.report({Severity::error, {"budget", "memory"}, *breach});
    }
    if (analysis) {
        outputs.json ? writeJson(world, *analysis, std::cout) : writeText(world, *analysis, std::cout);
    }
    printDiagnostics(document);
    if (!analysis) {
        return fail(worldFile, analysis.error());
    }
    const std::optional<SpeedAnalysis>& speed = analysis->speed;
    if (!speed && !outputs.json) {
        std::cout << "\nFor safe speeds and waits, add --storage hdd, sata-ssd, nvme or network.\n";
    }

    // The slowest crossing, or without speeds the arrival at the worst place.
    const auto slowest = [&](GroundDefect defect) {
        return speed ? scenarioOf(world, request.player, speed->storage,
                                  speed->of(defect).crossings[speed->of(defect).slowest], defect)
                     : scenarioOf(world, request.player, {}, analysis->memory.worst.front().position);
    };
    const auto textOf = [&](GroundDefect defect) {
        return std::string(analyzeHeader) + rewrite("", slowest(defect)).bytes;
    };
    const auto traceOfSlowest = [&] {
        ChromeTrace trace;
        farfield::simulate(world, slowest(GroundDefect::voidTime), project->sources, std::ref(trace));
        return trace.finish();
    };
    using Kind = OutputWriter::Kind;
    OutputWriter writer(outputs.force);
    writer.addInput(worldFile, world);
    const bool saved =
        writer.saveIfNamed(outputs.png, Kind::picture, [&] { return pictureOf(*analysis); }) &&
        writer.saveIfNamed(outputs.scenario, Kind::scenario, [&] { return textOf(GroundDefect::voidTime); }) &&
        writer.saveIfNamed(outputs.coarseScenario, Kind::scenario, [&] { return textOf(GroundDefect::coarseTime); }) &&
        writer.saveIfNamed(outputs.trace, Kind::trace, traceOfSlowest);
    return !saved ? Exit::failure : breach ? Exit::limitBroken : Exit::success;
}

} // namespace farfield::cli
