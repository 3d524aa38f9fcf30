#include "farfield/loading/project.h"

namespace farfield {

std::optional<Project> openProject(Document& document, const SourceOptions& options) {
    std::optional<World> world = document.readWorld();
    if (!world || !document.valid()) {
        return std::nullopt;
    }
    std::vector<Problem> problems;
    Sources sources = openSources(*world, document.path().parent_path(), options, problems);
    for (const Problem& problem : problems) {
        document.report(problem);
    }
    return document.valid() ? std::optional(Project{std::move(*world), std::move(sources)}) : std::nullopt;
}

} // namespace farfield
