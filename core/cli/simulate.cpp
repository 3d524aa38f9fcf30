#include "commands.h"
#include "farfield/simulation/chrome_trace.h"
#include "farfield/simulation/simulation.h"
#include "farfield/world/text.h"
#include "inputs.h"
#include "outputs.h"

namespace farfield::cli {

Exit simulate(const std::string& worldFile, const std::string& scenarioFile, const std::string& profileName,
              const Outputs& outputs) {
    std::optional<Project> project = loadProject(worldFile);
    const std::optional<Profile> profile =
        project ? applyProfile(worldFile, project->world, profileName) : std::nullopt;
    Document document = Document::open(pathFromUtf8(scenarioFile));
    const std::optional<Scenario> scenario = openScenario(document, project ? &project->world : nullptr);
    if (!project || !profile || !scenario) {
        printDiagnostics(document);
        return Exit::failure;
    }

    ChromeTrace trace;
    const auto outcome = farfield::simulate(project->world, withProfile(*scenario, *profile), project->sources,
                                            outputs.trace.empty() ? Observer() : std::ref(trace));
    const auto* report = std::get_if<Report>(&outcome);
    if (report == nullptr) {
        document.report(std::get<Problem>(outcome));
        printDiagnostics(document);
        return Exit::failure;
    }
    if (!outputs.json && !profileName.empty()) {
        std::cout << "on the profile " << text::quote(profileName) << ": ";
    }
    outputs.json ? writeJson(*report, std::cout) : writeText(*report, std::cout);
    for (const BrokenLimit& broken : report->brokenLimits) {
        document.report({Severity::error, {"limits", broken.figure}, broken.message + " (modelled)"});
    }
    printDiagnostics(document);
    if (const std::optional<Bytes> budget = project->world.budget.memory;
        budget && report->summary.peakBytes > *budget) {
        std::cerr << worldFile << ": warning: the run's peak of " << text::bytes(report->summary.peakBytes)
                  << " is over the memory budget of " << text::bytes(*budget) << '\n';
    }
    OutputWriter writer(outputs.force);
    writer.addInput(worldFile, project->world);
    writer.addInput(scenarioFile, *scenario);
    return !writer.saveIfNamed(outputs.trace, OutputWriter::Kind::trace, [&trace] { return trace.finish(); })
               ? Exit::failure
           : report->brokenLimits.empty() ? Exit::success
                                          : Exit::limitBroken;
}

} // namespace farfield::cli
