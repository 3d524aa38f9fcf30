#include "inputs.h"

#include "commands.h"
#include "farfield/formats/files.h"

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
    // A slip on the command line must not cost a design.
    const std::string content = bytes();
    const Document::Kind old = Document::open(file).kind();
    const bool replacesOtherKind = old != Document::Kind::unreadable && Document::parse(content, file).kind() != old;
    const Status written = replacesOtherKind ? Error{"this is a Farfield file of another kind; choose another name"}
                                             : writeAtomically(file, content);
    return written || fail(file, written.error()) == Exit::success;
}

} // namespace farfield::cli
