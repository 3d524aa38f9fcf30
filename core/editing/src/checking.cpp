#include "farfield/editing/checking.h"

#include "farfield/editing/chunk_folder.h"

namespace farfield {

std::optional<Project> checkProject(Document& document, const SourceOptions& options) {
    std::optional<Project> project = openProject(document, options);
    if (project) {
        for (const std::vector<Finding>& findings :
             {advise(project->world), adviseOnFiles(project->world, project->sources)}) {
            for (const Finding& finding : findings) {
                document.report(finding.problem);
            }
        }
    }
    return project;
}

} // namespace farfield
