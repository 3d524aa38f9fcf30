#include "commands.h"
#include "farfield/analysis/pictures.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/simulation/chrome_trace.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/name_index.h"
#include "farfield/world/text.h"
#include "inputs.h"
#include "outputs.h"
#include "progress.h"

namespace farfield::cli {

Exit analyze(const std::string& worldFile, AnalysisRequest request, const std::string& profileName,
             const Outputs& outputs) {
    Document document = Document::open(pathFromUtf8(worldFile));
    std::optional<Project> project = openWithItsFiles(document);
    const std::optional<int> profileIndex = project ? indexOf(project->world.profiles, profileName) : std::nullopt;
    const std::optional<Profile> profile =
        project ? applyProfile(worldFile, project->world, profileName) : std::nullopt;
    if (!project || !profile) {
        printDiagnostics(document);
        return Exit::failure;
    }
    request.storage = request.storage ? request.storage : profile->storage;
    request.tick = profile->tick.value_or(request.tick);
    if (!request.storage && !outputs.coarseScenario.empty()) {
        std::cerr << "farfield: error: --write-coarse-scenario requires --storage, or a profile that has 'storage'\n";
        return Exit::usage;
    }
    const World& world = project->world;
    const Result<Analysis> analysis =
        withProgress([&](Work& work) { return analyse(world, project->sources, request, work); });
    const std::optional<std::string> breach = analysis ? budgetBreach(world, *analysis) : std::nullopt;
    if (breach && profileIndex && profile->budget.memory) {
        document.report({Severity::error, {"profiles", std::to_string(*profileIndex), "budget", "memory"}, *breach});
    } else if (breach) {
        document.report({Severity::error, {"budget", "memory"}, *breach});
    }
    const std::optional<std::string> tooFast = analysis ? speedBreach(world, *analysis) : std::nullopt;
    if (tooFast) {
        const int player = indexOf(world.players, request.player).value_or(0);
        document.report({Severity::error, {"players", std::to_string(player), "top_speed"}, *tooFast});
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

    // The slowest crossing. Without speeds, the worst place, or the peak if only that is over the budget.
    const HeavyPlace& worst = analysis->memory.worst.front();
    const std::optional<MemoryPeak>& peak = analysis->memory.peak;
    const bool showsPeak = breach && peak && worst.bytes <= world.budget.memory;
    const auto slowest = [&](GroundDefect defect) {
        return speed       ? scenarioOf(world, request.player, speed->storage,
                                        speed->of(defect).crossings[speed->of(defect).slowest], defect, speed->tick)
               : showsPeak ? peak->scenario
                           : scenarioOf(world, request.player, {}, worst.position, worst.velocity);
    };
    const std::string needsProfile =
        profileName.empty() ? "" : "reproduces the analysis only with --profile " + text::quote(profileName) + ".\n";
    const auto textOf = [&](GroundDefect defect) {
        return std::string(analyzeHeader) + (needsProfile.empty() ? "" : "# It " + needsProfile) +
               rewrite("", slowest(defect)).bytes;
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
    if (saved && !needsProfile.empty() && !(outputs.scenario.empty() && outputs.coarseScenario.empty())) {
        std::cerr << "note: A written scenario " << needsProfile;
    }
    return !saved ? Exit::failure : breach || tooFast ? Exit::limitBroken : Exit::success;
}

} // namespace farfield::cli
