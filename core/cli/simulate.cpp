#include "commands.h"
#include "farfield/loading/project.h"
#include "farfield/simulation/simulation.h"

namespace farfield::cli {

Exit simulate(const std::string& worldFile, const std::string& scenarioFile, bool json) {
    Document worldDocument = Document::open(worldFile);
    const std::optional<Project> project = openProject(worldDocument);
    printDiagnostics(worldDocument);

    Document scenarioDocument = Document::open(scenarioFile);
    const std::optional<Scenario> scenario = scenarioDocument.readScenario(project ? &project->world : nullptr);
    if (!project || !scenario || !scenarioDocument.valid()) {
        printDiagnostics(scenarioDocument);
        return Exit::failure;
    }

    const auto outcome = farfield::simulate(project->world, *scenario, project->sources);
    const auto* report = std::get_if<Report>(&outcome);
    if (report == nullptr) {
        scenarioDocument.report(std::get<Problem>(outcome));
        printDiagnostics(scenarioDocument);
        return Exit::failure;
    }

    (json ? writeJson : writeText)(*report, std::cout);
    for (const BrokenLimit& broken : report->brokenLimits) {
        scenarioDocument.report({Severity::error, {"limits", broken.figure}, broken.message + " (modelled)"});
    }
    printDiagnostics(scenarioDocument);
    return report->brokenLimits.empty() ? Exit::success : Exit::limitBroken;
}

} // namespace farfield::cli
