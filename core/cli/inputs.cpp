#include "inputs.h"

#include "commands.h"
#include "farfield/formats/files.h"
#include "farfield/writing/safe_file.h"

namespace farfield::cli {

std::optional<Project> loadProject(const std::string& file) {
    Document document = Document::open(file);
    std::optional<Project> project = openProject(document);
    printDiagnostics(document);
    return project;
}

std::optional<Scenario> loadScenario(const std::string& file, const std::optional<Project>& project) {
    Document document = Document::open(file);
    std::optional<Scenario> scenario = openScenario(document, project ? &project->world : nullptr);
    printDiagnostics(document);
    return scenario;
}

bool saveIfNamed(const std::string& file, const std::function<std::string()>& bytes) {
    if (file.empty()) {
        return true;
    }
    const std::string content = bytes();
    const Result<std::string> old = readFile(file);
    const bool isForeign = old && !old->empty() && !old->starts_with(content.substr(0, 16));
    const Status written = isForeign ? Error{"this file holds something else; delete it, or choose another name"}
                                     : writeAtomically(file, content);
    return written || fail(file, written.error()) == Exit::success;
}

} // namespace farfield::cli
