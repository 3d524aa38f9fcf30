#include "commands.h"
#include "farfield/loading/project.h"

namespace farfield::cli {

Exit exportWorld(const std::string& worldFile, const ExportRequest& request) {
    Document document = Document::open(worldFile);
    std::optional<Project> project = openProject(document);
    printDiagnostics(document);
    if (!project) {
        return Exit::failure;
    }
    const Result<std::string> bytes = exportOf(document, std::move(project->world), request);
    if (const Status written = bytes ? writeExport(request.file, *bytes) : bytes.error(); !written) {
        return fail(request.file.string(), written.error());
    }
    std::cout << "wrote " << request.file.string() << '\n';
    return Exit::success;
}

} // namespace farfield::cli
