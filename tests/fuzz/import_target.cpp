#include "farfield/authoring/project.h"
#include "farfield/import/level.h"
#include "farfield/world/tables.h"
#include "fuzz/targets.h"
#include "support/files.h"

namespace farfield::fuzz {

void importing(const std::string& bytes) {
    static const testing::ScratchFolder folder;
    const bool isScene = bytes.starts_with('{') || bytes.starts_with("glTF");
    const Result<LevelResult> result =
        importLevel({.file = folder.write(isScene ? "level.glb" : "level.csv", bytes),
                     .folder = folder / "out",
                     .axes = isScene ? LevelAxes::rightHandedYUp : static_cast<LevelAxes>(bytes.size() % 4),
                     .overwrite = true});
    if (!result) {
        promise(result.error().message.find("error: ") != std::string::npos, "an error names its file");
        return;
    }
    Document document = Document::open(result->worldFile);
    const std::optional<Project> project = openProject(document);
    promise(project.has_value(), "an imported world opens: " + document.errors().message);
    std::size_t placed = 0;
    const World world = project ? project->world : World{};
    for (const Grouping& grouping : world.groupings) {
        placed += objectsOf(world, grouping)->fromTable().rows.size();
    }
    promise(placed == result->level.objects->size(), "each object is in one cell of one grouping");
}

} // namespace farfield::fuzz
