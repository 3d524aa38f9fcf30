#include "farfield/loading/exported_world.h"

#include "farfield/formats/documents.h"
#include "farfield/loading/built_in_sources.h"
#include "farfield/loading/objects_file.h"

namespace farfield {
namespace {

Result<ExportedWorld> exportIn(Document document) {
    std::optional<World> world = document.readExport();
    if (!world || !document.valid() || !attachObjectsFile(document, *world)) {
        return document.errors();
    }
    // Absolute, as a game may change its working folder while it streams.
    std::error_code ignored;
    return ExportedWorld{std::move(*world), std::filesystem::absolute(document.path(), ignored).parent_path()};
}

} // namespace

Result<ExportedWorld> readExport(const std::filesystem::path& path) {
    return exportIn(Document::open(path));
}

Result<ExportedWorld> parseExport(std::string bytes, const std::filesystem::path& folder) {
    return exportIn(Document::parse(std::move(bytes), folder / "(memory)"));
}

Result<std::shared_ptr<ChunkSource>> openSource(const World& world, const std::filesystem::path& folder, int grouping) {
    if (grouping < 0 || grouping >= std::ssize(world.groupings)) {
        return Error{"there is no grouping " + std::to_string(grouping)};
    }
    std::vector<Problem> problems;
    const World alone{.origin = world.origin,
                      .endless = world.endless,
                      .groupings = {world.groupings[grouping]},
                      .assets = world.assets,
                      .assetTable = world.assetTable,
                      .tables = world.tables};
    const Sources sources = openSources(alone, folder, {}, problems);
    return problems.empty() ? Result(sources.front()) : Error{problems.front().message};
}

Result<Sources> openSources(const ExportedWorld& exported) {
    std::vector<Problem> problems;
    Sources sources = openSources(exported.world, exported.folder, {}, problems);
    return problems.empty() ? Result(std::move(sources)) : Error{problems.front().message};
}

} // namespace farfield
