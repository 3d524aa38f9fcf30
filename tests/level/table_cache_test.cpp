#include "farfield/level/table_cache.h"

#include "farfield/authoring/paths.h"
#include "farfield/authoring/project.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/world/tables.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

class WorldsWithTables : public ::testing::Test {
protected:
    WorldsWithTables() {
        folder.write("a.csv", "asset,bytes\noak,100\nbark,50\n");
        folder.write("n.csv", "asset,needs\noak,bark\n");
        folder.write("o.csv", "asset,x,z\noak,10,10\ntower,70,10\n");
    }

    std::string errors() const {
        Document document = Document::parse(text, folder / "world.yaml");
        const bool opened = openProject(document).has_value();
        EXPECT_EQ(opened, document.valid());
        return document.errors().message;
    }

    const ScratchFolder folder;
    const std::string text = R"(format: farfield-world/1
assets:
  - {name: tower, bytes: 1 MiB, model: tower.glb} # seen from afar
asset_table: {file: a.csv, needs: n.csv}
groupings:
  - name: props
    grid: {rows: {count: 2, size: 64}, columns: {count: 2, size: 64}}
    source:
      kind: objects
      file: o.csv # from the exporter
      objects:
        - {asset: oak, position: [1, 0, 100]} # the first
        - {asset: tower, position: [2, 0, 100]} # the second
    lods: [{}]
)";
    World world = Document::parse(text, {}).readWorld().value_or(World{});
    TableCache cache;
};

TEST_F(WorldsWithTables, OpenWithTheirObjectsAndAssets) {
    Document document = Document::parse(text, folder / "world.yaml");
    const World opened = openProject(document).value_or(Project{}).world;
    ASSERT_EQ(opened.groupings.size(), 1U) << document.errors().message;
    EXPECT_EQ(assetsOf(opened)->size(), 3);
    EXPECT_EQ(objectsOf(opened, opened.groupings[0])->cells(), (std::vector<GridCell>{{1, 1}, {1, 2}, {2, 1}}));
}

TEST_F(WorldsWithTables, ThatAreWrongGetTheFileTheLineAndTheCause) {
    for (const auto& [file, csv, cause] :
         {std::tuple{"o.csv", "asset,x,z\noak,1,1\noka,1,1\n",
                     "o.csv:3: there is no asset named 'oka'; did you mean 'oak'"},
          {"o.csv", "asset,x,y\noak,1,1\n", "o.csv:2: the object has no 'z'"},
          {"o.csv", "asset,x,z\noak,1,-\n", "world.yaml:10:13: error: o.csv:2: column 'z': expected a number"},
          {"a.csv", "asset,bytes\noak,1\nbark,1\noak,2\n", "a.csv:4: there is already an asset named 'oak', on line 2"},
          {"a.csv", "asset,bytes\noak,1\nbark,1\ntower,2\n", "there is already an asset named 'tower', on line 4"},
          {"n.csv", "asset,needs\noak,brak\n", "n.csv:2: there is no asset named 'brak'"},
          {"n.csv", "asset\noak\n", "world.yaml:4:35: error: n.csv:1: there is no column named 'needs'"}}) {
        const std::string before = readFile(folder / file);
        folder.write(file, csv);
        EXPECT_THAT(errors(), ::testing::HasSubstr(cause));
        folder.write(file, before);
    }
    std::filesystem::remove(folder / "o.csv");
    EXPECT_THAT(errors(), ::testing::HasSubstr("o.csv: cannot read the file"));
}

TEST_F(WorldsWithTables, KeepThemUntilAFileChanges) {
    ASSERT_TRUE(cache.attach(world, folder.path()).empty());
    const std::shared_ptr<const Tables> first = world.tables;
    folder.write("o.csv", readFile(folder / "o.csv"));
    ASSERT_TRUE(cache.attach(world, folder.path()).empty());
    EXPECT_EQ(world.tables.get(), first.get());

    folder.write("o.csv", "asset,x,z\noak,99,10\ntower,70,10\n"); // as long as before
    ASSERT_TRUE(cache.attach(world, folder.path()).empty());
    EXPECT_EQ(world.tables->objects.at("o.csv")->positions[0].x, 99);
    EXPECT_EQ(world.tables->assets, first->assets);

    folder.write("n.csv", "asset,needs\n\"");
    EXPECT_EQ(cache.attach(world, folder.path()).size(), 1U);
    EXPECT_EQ(cache.attach(world, folder.path()).size(), 1U);
    EXPECT_EQ(world.tables->assets, nullptr);
    folder.write("n.csv", "asset,needs\n");
    EXPECT_TRUE(cache.attach(world, folder.path()).empty());
    EXPECT_TRUE(unreadTables(world).empty());
}

TEST_F(WorldsWithTables, AreSavedInPlaceAndElsewhere) {
    EXPECT_EQ(rewrite(text, world).bytes, text);
    std::filesystem::create_directory(folder / "copy");
    rebasePaths(world, folder.path(), folder / "copy");
    Source& source = world.groupings[0].source;
    source.objects.erase(source.objects.begin());
    source.objects[0].yaw = 90;
    source.maxSize = 32;
    source.tags = {"ruins"};
    world.groupings[0].shareAssets = false;
    world.groupings[0].lods[0].overrides.push_back({{}, {}, {}, {}, std::vector<std::string>()});
    const Rewritten saved = rewrite(text, world);
    EXPECT_TRUE(saved.keptAll);
    for (const char* kept : {"model: ../tower.glb} # seen from afar", "{file: ../a.csv, needs: ../n.csv}",
                             "file: ../o.csv # from the exporter", "yaw: 90} # the second"}) {
        EXPECT_THAT(saved.bytes, ::testing::HasSubstr(kept));
    }
    Document document = Document::parse(saved.bytes, folder / "copy/world.yaml");
    EXPECT_TRUE(openProject(document).value_or(Project{}).world == world) << saved.bytes;
}

} // namespace
} // namespace farfield::testing
