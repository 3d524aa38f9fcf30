#include "commands.h"
#include "outputs.h"
#include "progress.h"

namespace farfield::cli {

Exit heightmap(const std::string& worldFile, const std::string& output, bool force) {
    Document document = Document::open(pathFromUtf8(worldFile));
    const World world = document.readWorld().value_or(World{});
    const auto grouping = std::find_if(world.groupings.begin(), world.groupings.end(),
                                       [](const Grouping& item) { return item.source.kind == SourceKind::terrain; });
    if (document.valid() && grouping == world.groupings.end()) {
        document.report({Severity::error,
                         {"groupings"},
                         "no grouping streams a terrain pack; make one with 'farfield import' or 'farfield generate'"});
    }
    printDiagnostics(document);
    if (!document.valid()) {
        return Exit::failure;
    }
    OutputWriter writer(force);
    writer.addInput(worldFile, world);
    const Status written = [&] {
        ProgressLine progress;
        return writeHeightmap(document.path().parent_path() / pathFromUtf8(grouping->source.pack), pathFromUtf8(output),
                              std::ref(progress), writer.options());
    }();
    if (!written) {
        std::cerr << written.error().message << '\n';
        return Exit::failure;
    }
    printWrote(pathFromUtf8(output));
    return Exit::success;
}

} // namespace farfield::cli
