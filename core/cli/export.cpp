#include "commands.h"
#include "farfield/editing/checking.h"

namespace farfield::cli {

Exit exportWorld(const std::string& worldFile, const ExportRequest& request) {
    Document document = Document::open(worldFile);
    std::optional<Project> project = checkProject(document, {.verify = true});
    printDiagnostics(document);
    if (!project || !document.valid()) {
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
