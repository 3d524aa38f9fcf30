#include "folder_world.h"

#include "elevation_file.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/editing/structure.h"
#include "farfield/formats/documents.h"
#include "farfield/formats/files.h"

namespace farfield {

Result<FolderWorld> readFolderWorld(const std::filesystem::path& file) {
    Result<std::string> text = readFile(file);
    if (!text) {
        return errorIn(file, text.error().message);
    }
    Document document = Document::parse(*text, file);
    std::optional<World> world = document.expectKind(Document::Kind::world) ? document.readWorld() : std::nullopt;
    if (!world || !document.valid()) {
        return document.errors();
    }
    return FolderWorld{std::move(*text), std::move(*world)};
}

Result<std::string> withTerrain(const FolderWorld& level, const std::string& starter, const std::string& packName) {
    World alone = Document::parse(starter, {}).readWorld().value_or(World{});
    if (alone.groupings.empty() || alone.blueprints.empty()) {
        return Error{"the terrain is too large or too small for a grid"};
    }
    Design design{level.world};
    World& world = design.world;
    Grouping& terrain = alone.groupings.front();
    bool hadTerrain = false;
    for (Grouping& grouping : world.groupings) {
        if (grouping.source.kind == SourceKind::terrain && grouping.source.pack.starts_with(packName)) {
            grouping.source.pack = terrain.source.pack;
            hadTerrain = true;
        }
    }
    if (!hadTerrain) {
        Blueprint& blueprint = alone.blueprints.front();
        terrain.name = uniqueName(design, ItemKind::grouping, terrain.name);
        blueprint.name = uniqueName(design, ItemKind::blueprint, blueprint.name);
        terrain.lineage = blueprint.lineage = {};
        for (LodGroup& lod : terrain.lods) {
            lod.lineage = {};
        }
        for (Player& player : world.players) {
            player.blueprints.push_back({terrain.name, blueprint.name});
            std::ranges::sort(player.blueprints, {}, &BlueprintChoice::grouping);
        }
        world.groupings.push_back(terrain);
        world.blueprints.push_back(blueprint);
        if (world.budget.memory) {
            *world.budget.memory += alone.budget.memory.value_or(0);
        }
    }
    Rewritten text = rewrite(level.text, world);
    return text.keptAll
               ? Result(std::move(text.bytes))
               : Error{"the terrain cannot be added without losing this file's comments; choose another folder"};
}

} // namespace farfield
