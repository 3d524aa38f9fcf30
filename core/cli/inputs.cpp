#include "inputs.h"

#include "commands.h"

namespace farfield::cli {

std::optional<Project> loadProject(const std::string& file) {
    Document document = Document::open(pathFromUtf8(file));
    std::optional<Project> project = openProject(document);
    printDiagnostics(document);
    return project;
}

std::optional<Scenario> loadScenario(const std::string& file, const std::optional<Project>& project) {
    Document document = Document::open(pathFromUtf8(file));
    std::optional<Scenario> scenario = openScenario(document, project ? &project->world : nullptr);
    printDiagnostics(document);
    return scenario;
}

} // namespace farfield::cli
