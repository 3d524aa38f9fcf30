#include "inputs.h"

#include "commands.h"
#include "farfield/editing/chunk_folder.h"
#include "farfield/world/profiles.h"

namespace farfield::cli {

std::optional<Project> loadProject(const std::string& file) {
    Document document = Document::open(pathFromUtf8(file));
    std::optional<Project> project = openProject(document);
    printDiagnostics(document);
    return project;
}

std::optional<Project> openWithItsFiles(Document& document) {
    std::optional<Project> project = openProject(document);
    for (const Finding& finding : project ? adviseOnFiles(project->world, project->sources) : std::vector<Finding>()) {
        if (finding.problem.severity == Severity::error) {
            document.report(finding.problem);
        }
    }
    return document.valid() ? std::move(project) : std::nullopt;
}

std::optional<Profile> applyProfile(const std::string& file, World& world, const std::string& name) {
    if (name.empty()) {
        return Profile{};
    }
    Result<World> onPlatform = withProfile(world, name);
    if (!onPlatform) {
        fail(file, onPlatform.error());
        return std::nullopt;
    }
    Profile profile = *std::ranges::find(world.profiles, name, &Profile::name);
    world = std::move(*onPlatform);
    return profile;
}

std::optional<Scenario> loadScenario(const std::string& file, const std::optional<Project>& project) {
    Document document = Document::open(pathFromUtf8(file));
    std::optional<Scenario> scenario = openScenario(document, project ? &project->world : nullptr);
    printDiagnostics(document);
    return scenario;
}

} // namespace farfield::cli
