#include "commands.h"
#include "farfield/editing/checking.h"
#include "farfield/world/name_index.h"
#include "farfield/world/profiles.h"
#include "outputs.h"

namespace farfield::cli {

Exit exportWorld(const std::string& worldFile, const ExportRequest& request, bool force) {
    Document document = Document::open(pathFromUtf8(worldFile));
    std::optional<Project> project = checkProject(document, {.verify = true});
    printDiagnostics(document);
    if (!project || !document.valid()) {
        return Exit::failure;
    }
    if (!request.profile.empty() && !indexOf(project->world.profiles, request.profile)) {
        return fail(worldFile, withProfile(std::move(project->world), request.profile).error());
    }
    OutputWriter writer(force);
    if (document.kind() != Document::Kind::exported) { // an export may be written again in place
        writer.addInput(worldFile, project->world);
    }
    const Result<Export> content = exportOf(document, std::move(project->world), request);
    project.reset(); // Windows cannot replace an objects file that is open
    if (const Status written = content ? writeExport(request.file, *content, writer.options()) : content.error();
        !written) {
        return fail(toUtf8(request.file), written.error());
    }
    for (const std::string& warning : content->warnings) {
        std::cerr << worldFile << ": warning: " << warning << '\n';
    }
    printWrote(request.file);
    if (!content->objects.empty()) {
        printWrote(objectsFileOf(request.file));
    }
    return Exit::success;
}

} // namespace farfield::cli
