#include "farfield/authoring/export.h"
#include "farfield/authoring/project.h"
#include "farfield/loading/exported_world.h"
#include "farfield/loading/object_source.h"
#include "farfield/loading/objects_layout.h"
#include "farfield/loading/streamer.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "support/files.h"

#include <gmock/gmock.h>

#include <thread>

namespace farfield::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::Not;

Project projectAt(const fs::path& file) {
    Document document = Document::open(file);
    std::optional<Project> project = openProject(document, {.verify = true});
    if (!project) {
        throw std::runtime_error(document.errors().message);
    }
    return std::move(*project);
}

Export exportAt(const fs::path& file, const ExportRequest& request) {
    const Result<Export> content = exportOf(Document::open(file), projectAt(file).world, request);
    if (!content) {
        throw std::runtime_error(content.error().message);
    }
    return *content;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

/// Calls `visit(source, grouping, lod, cell)` for each set that a grouping of objects could have.
template <class Visit>
void forEachObjectSet(const World& world, Visit&& visit) {
    for (int index = 0; index < std::ssize(world.groupings); ++index) {
        const Grouping& grouping = world.groupings[index];
        if (grouping.source.kind != SourceKind::objects) {
            continue;
        }
        const ObjectSource source(world, grouping);
        const Grid grid(world, grouping.grid);
        for (int lod = 1; lod <= std::ssize(grouping.lods); ++lod) {
            grid.all().forEachCell([&](const EndlessCell& cell) { visit(source, index, lod, grid.gridCell(cell)); });
        }
    }
}

/// Compares with the tables in memory. Returns the number of objects in the sets of LOD 1.
std::size_t expectSameLevel(const World& original, const fs::path& folder, const ExportedWorld& exported) {
    const Engine before = std::move(*Engine::create(original));
    const Engine after = std::move(*Engine::create(exported.world));
    EXPECT_EQ(after.assetCount(), before.assetCount());
    for (int index = 0; index < before.assetCount(); ++index) {
        Asset asset = after.asset(index);
        if (!asset.model.empty()) {
            EXPECT_TRUE(fs::equivalent(exported.folder / asset.model, folder / before.asset(index).model));
            asset.model = before.asset(index).model;
        }
        EXPECT_EQ(asset, before.asset(index));
        EXPECT_TRUE(std::ranges::equal(after.assetNeeds(index), before.assetNeeds(index)));
    }
    std::size_t objects = 0;
    forEachObjectSet(exported.world, [&](const ObjectSource& source, int grouping, int lod, const GridCell& cell) {
        std::vector<PlacedObject> expected = before.grid(grouping).objects()->objects(lod, cell);
        for (PlacedObject& object : expected) {
            object.columns.resize(source.columns().size());
        }
        EXPECT_TRUE(*source.objects(lod, cell) == expected);
        EXPECT_EQ(after.spec(grouping, lod, cell), before.spec(grouping, lod, cell));
        EXPECT_EQ(after.assetsOf(grouping, lod, cell), before.assetsOf(grouping, lod, cell));
        objects += lod == 1 ? expected.size() : 0;
    });
    return objects;
}

/// A copy of the stored level, exported into another folder.
class ObjectsFile : public ::testing::Test {
protected:
    ObjectsFile() {
        fs::copy(sourceFolder() / "tests/released/level-1", folder / "level", fs::copy_options::recursive);
        content = exportAt(world, {file});
        EXPECT_TRUE(writeExport(file, content));
    }

    void writeObjects(const std::string& bytes) const { folder.write("game/data/out.objects", bytes); }
    baked::Header header() const { return baked::Reader(content.objects).fixed<baked::Header>(); }
    std::string refusal() const {
        const Result<ExportedWorld> exported = readExport(file);
        return exported ? "it opened" : exported.error().message;
    }
    Export changedLevel() const {
        folder.write("level/objects.csv", replaced(readFile(folder / "level/objects.csv"), "oak,10,", "oak,11,"));
        return exportAt(world, {file});
    }

    const ScratchFolder folder;
    const fs::path world = folder / "level/world.yaml";
    const fs::path file = folder / "game/data/out.json";
    Export content;
};

TEST_F(ObjectsFile, HoldsTheWholeLevelWithoutItsTables) {
    const World original = projectAt(world).world;
    const fs::path yaml = folder / "out.yaml";
    ASSERT_TRUE(writeExport(yaml, exportAt(world, {yaml})));
    for (const char* table : {"objects.csv", "assets.csv", "needs.csv"}) {
        ASSERT_TRUE(fs::remove(folder / "level" / table));
    }
    EXPECT_EQ(expectSameLevel(original, folder / "level", *readExport(file)), 8U);
    EXPECT_EQ(expectSameLevel(original, folder / "level", *readExport(yaml)), 8U);
    EXPECT_THAT(content.text, HasSubstr(R"("x-artist": "Ada")"));
}

TEST_F(ObjectsFile, HoldsALevelWhoseAssetsAreAllListed) {
    folder.write("level/objects.csv", "asset,x,z\ngrass,5,5\n");
    folder.write("level/world.yaml", R"(format: farfield-world/1
assets: [{name: unused, bytes: 1}, {name: grass, bytes: 2}]
groupings:
  - {name: a, grid: {rows: [10], columns: [10, 20]}, source: {kind: objects, file: objects.csv}, lods: [{}]}
  - {name: b, grid: {rows: [10], columns: [10]}, source: {kind: objects, file: objects.csv, tags: [no]}, lods: [{}]}
)");
    ASSERT_TRUE(writeExport(file, exportAt(world, {file})));
    ExportedWorld exported = *readExport(file);
    EXPECT_EQ(expectSameLevel(projectAt(world).world, folder / "level", exported), 1U);

    std::swap(exported.world.assets[0], exported.world.assets[1]);
    EXPECT_THAT(Engine::create(exported.world).error().message, HasSubstr("export the world again"));
}

TEST_F(ObjectsFile, AnExportOfAnExportIsTheSame) {
    const Export again = exportAt(file, {file});
    EXPECT_EQ(again.text, content.text);
    EXPECT_EQ(again.objects, content.objects);
}

TEST_F(ObjectsFile, ChoosingRegionsKeepsAllObjectsAndResolvesOnlyCellsThatHaveSome) {
    const Export woods = exportAt(world, {file, {{"woods"}}});
    EXPECT_EQ(woods.objects, content.objects);
    EXPECT_THAT(woods.text, Not(HasSubstr(R"("name": "square")")));
    EXPECT_THAT(woods.text, HasSubstr(R"("max": [300, 0, 200]}, "bytes": 10,)"));
    EXPECT_THAT(woods.text, Not(HasSubstr(R"({"row": 2, "column": 2,)")));
    EXPECT_THAT(exportAt(world, {.file = file, .resolved = false}).text, Not(HasSubstr("resolved")));
}

TEST_F(ObjectsFile, FeaturesAreRequiredOnlyWhereTheyAreUsed) {
    EXPECT_THAT(content.text, HasSubstr(R"("requires": ["assets", "objects"])"));
    const auto exportWith = [this](const std::string& grouping, const std::string& rest = "") {
        folder.write("level/world.yaml",
                     "format: farfield-world/1\ngroupings: [{name: a, grid: {rows: [1], columns: [1]}, " + grouping +
                         "}]\n" + rest);
        return exportAt(world, {file});
    };
    EXPECT_THAT(exportWith("share_assets: false, source: {tags: [x]}, lods: [{simplify: 1}]").text,
                Not(HasSubstr("requires")));
    EXPECT_THAT(exportWith("source: {kind: objects}, lods: [{}]").text, HasSubstr(R"("requires": ["objects"])"));
    const Export listed = exportWith("lods: [{assets: [b]}]", "assets: [{name: b, bytes: 1}]");
    EXPECT_THAT(listed.text, HasSubstr(R"("requires": ["assets"])"));
    EXPECT_EQ(listed.objects, "");
    const Export tabled = exportWith("lods: [{assets: [oak]}]", "asset_table: {file: assets.csv}");
    EXPECT_THAT(tabled.text, HasSubstr(R"("requires": ["assets"])"));
    ASSERT_TRUE(writeExport(file, tabled));
    EXPECT_EQ(Engine::create(readExport(file)->world)->assetCount(), 5);
}

TEST_F(ObjectsFile, AFlippedByteInABlockFailsOnlyThatCell) {
    const ExportedWorld exported = *readExport(file);
    std::set<std::pair<int, GridCell>> everFailed;
    for (std::size_t at = sizeof(baked::Header); at < header().indexOffset; ++at) {
        flipByte(objectsFileOf(file), at);
        int failures = 0;
        forEachObjectSet(exported.world, [&](const ObjectSource& source, int grouping, int lod, const GridCell& cell) {
            if (const auto objects = source.objects(lod, cell); !objects && lod == 1) {
                EXPECT_THAT(objects.error().message, HasSubstr(" are damaged; export the world again"));
                everFailed.emplace(grouping, cell);
                ++failures;
            }
        });
        ASSERT_EQ(failures, 1) << at;
        flipByte(objectsFileOf(file), at);
    }
    EXPECT_EQ(everFailed.size(), 6U);
}

TEST_F(ObjectsFile, AFlippedByteInTheHeaderOrTheIndexRefusesTheExport) {
    for (std::size_t at = 0; at < content.objects.size();
         at = at + 1 == sizeof(baked::Header) ? header().indexOffset : at + 1) {
        flipByte(objectsFileOf(file), at);
        ASSERT_THAT(refusal(), HasSubstr(at < 8                       ? "this is not an objects file"
                                         : at < sizeof(baked::Header) ? "header is damaged"
                                                                      : "index is damaged"));
        flipByte(objectsFileOf(file), at);
    }
}

TEST_F(ObjectsFile, AStreamerShowsAllButTheDamagedCell) {
    flipByte(objectsFileOf(file), sizeof(baked::Header) + 20);
    const ExportedWorld exported = *readExport(file);
    Streamer streamer(std::move(*Engine::create(exported.world)), *openSources(exported),
                      {.assets = openAssetSource(exported.folder)});
    streamer.engine().addUsers({0, 1, {{1, 1, 1}, {2, 3, 1}}});
    std::vector<std::string> warnings;
    for (Time now{0}; !streamer.engine().statistics().settled(); now += std::chrono::milliseconds(50)) {
        for (const Warning& warning : streamer.update(now).warnings) {
            warnings.push_back(warning.message);
        }
        std::this_thread::yield();
    }
    EXPECT_EQ(streamer.engine().statistics().shown, 4);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_THAT(warnings[0], HasSubstr("out.objects: the objects of row 1, column 1 are damaged"));
    EXPECT_THAT([this] { projectAt(file); }, ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("are damaged")));
}

TEST_F(ObjectsFile, ThatIsShortNewerMissingOrAnotherExportsIsRefused) {
    for (const std::size_t size : {std::size_t{20}, std::size_t{100}, content.objects.size() - 1}) {
        writeObjects(content.objects.substr(0, size));
        EXPECT_THAT(refusal(), HasSubstr("is cut short"));
    }
    baked::Header newer = header();
    newer.version = 2;
    newer.checksum = baked::checksumOf(newer);
    baked::Writer out;
    out.fixed(newer);
    writeObjects(out.bytes + content.objects.substr(sizeof(newer)));
    EXPECT_THAT(refusal(), HasSubstr("format version 2, which is newer"));
    writeObjects(changedLevel().objects);
    EXPECT_THAT(refusal(), HasSubstr("written with another export"));
    fs::remove(objectsFileOf(file));
    EXPECT_THAT(refusal(), HasSubstr("out.objects: cannot read the objects file: "));
}

TEST_F(ObjectsFile, AnExportWhoseGridWasEditedIsRefused) {
    folder.write("game/data/out.json", replaced(content.text, R"("size": 100)", R"("size": 50)"));
    EXPECT_THAT(refusal(), HasSubstr("was baked for another"));
}

TEST_F(ObjectsFile, ARunningGameKeepsTheFileThatItOpened) {
    const ExportedWorld running = *readExport(file);
    ASSERT_TRUE(writeExport(file, changedLevel()));
    const auto firstX = [](const World& level) {
        return ObjectSource(level, level.groupings[0]).objects(1, {1, 1, 1})->at(0).position.x;
    };
    EXPECT_EQ(firstX(running.world), 10);
    EXPECT_EQ(firstX(readExport(file)->world), 11);
}

TEST_F(ObjectsFile, AFailedWriteLeavesBothFilesAsTheyWere) {
    const Export changed = changedLevel();
    ASSERT_LT(changed.objects.size() + 1, changed.text.size());
    for (const std::size_t room : {std::size_t{100}, changed.objects.size() + 1}) {
        const FullDisk full(room);
        EXPECT_FALSE(writeExport(file, changed));
    }
    EXPECT_EQ(readFile(objectsFileOf(file)), content.objects);
    writeObjects("my notes");
    EXPECT_THAT(writeExport(file, changed).error().message, HasSubstr("out.objects: this file holds something"));
    EXPECT_EQ(readFile(objectsFileOf(file)), "my notes");
    EXPECT_EQ(readFile(file), content.text);
    EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 2);
}

/// Six by six cells, each with four rocks and an oak. LOD 2 keeps everything, and the others only oaks.
class BlockObjects : public ObjectsFile {
protected:
    BlockObjects() {
        std::string table = "asset,x,z,owner\n";
        for (int object = 0; object < 36 * 5; ++object) {
            const int cell = object / 5;
            table += text::join(object % 5 == 2 ? "oak," : "rock,", cell % 6 * 10 + object % 5, ",", cell / 6 * 10, ",",
                                object, "\n");
        }
        folder.write("level/objects.csv", table);
        folder.write("level/world.yaml", R"(format: farfield-world/1
asset_table: {file: assets.csv}
groupings:
  - name: props
    grid: {rows: {count: 6, size: 10}, columns: {count: 6, size: 10}, disabled: [{rows: 1, columns: 1}]}
    source: {kind: objects, file: objects.csv, objects: [{asset: oak, position: [25, 0, 25], id: inline}]}
    lods: [{}, {span: 2}, {span: 4, min_size: 4, simplify: 1}, {span: 8, min_size: 4}]
)");
        content = exportAt(world, {file});
        EXPECT_TRUE(writeExport(file, content));
    }

    /// The owners of a set's objects, or the error.
    static std::string owners(const World& level, int lod, const GridCell& cell) {
        const auto objects = ObjectSource(level, level.groupings[0]).objects(lod, cell);
        std::string names = objects ? "" : objects.error().message;
        for (const PlacedObject& object : objects ? *objects : std::vector<PlacedObject>()) {
            names += object.columns.at(0) + object.id + " ";
        }
        return names;
    }
};

TEST_F(BlockObjects, AreThoseOfTheBlocksCellsThatAreNotDisabled) {
    for (const World& level : {projectAt(world).world, readExport(file)->world}) {
        EXPECT_EQ(owners(level, 2, {2, 2}), "5 6 7 8 9 30 31 32 33 34 35 36 37 38 39 ");
        EXPECT_EQ(owners(level, 3, {1, 1}), "7 12 17 32 37 42 47 62 67 72 77 92 97 102 107 inline ");
        EXPECT_EQ(owners(level, 3, {5, 5}), "142 147 172 177 ");
    }
    EXPECT_EQ(expectSameLevel(projectAt(world).world, folder / "level", *readExport(file)), 181U);
    EXPECT_EQ(exportAt(file, {file}).objects, content.objects);
}

TEST_F(BlockObjects, OfALodThatDropsMostAreReadWithoutTheCells) {
    World plain = projectAt(world).world;
    for (LodGroup& lod : plain.groupings[0].lods) {
        lod.span.reset();
    }
    const std::string cellsOnly = exportOf(Document::open(world), plain, {file})->objects;
    const std::size_t cellsEnd = baked::Reader(cellsOnly).fixed<baked::Header>().indexOffset;
    std::string bytes = content.objects;
    writeObjects(
        bytes.replace(sizeof(baked::Header), cellsEnd - sizeof(baked::Header), cellsEnd - sizeof(baked::Header), '?'));
    const World level = readExport(file)->world;
    EXPECT_THAT(owners(level, 2, {5, 5}), HasSubstr("the objects of row 5, column 5 are damaged"));
    EXPECT_EQ(owners(level, 3, {5, 5}), "142 147 172 177 ");
    EXPECT_EQ(owners(level, 4, {1, 1}), owners(projectAt(world).world, 4, {1, 1}));
}

TEST_F(BlockObjects, StayRightWhenAGameChangesSpansOrDisablesCells) {
    World level = readExport(file)->world;
    level.groupings[0].grid.disabled = {{{5, 5}, {5, 5}}};
    EXPECT_EQ(owners(level, 3, {5, 5}), "147 172 177 ");
    level.groupings[0].lods[2].span = 2;
    EXPECT_EQ(owners(level, 3, {1, 1}), "2 7 32 37 ");
}

TEST_F(BlockObjects, ThatAreDamagedFailTheirSetAndTheCheck) {
    flipByte(objectsFileOf(file), header().indexOffset - 1);
    const World level = readExport(file)->world;
    EXPECT_THAT(owners(level, 4, {1, 1}), HasSubstr("the block of LOD 4 that contains row 1, column 2 are damaged"));
    EXPECT_EQ(owners(level, 3, {5, 5}), "142 147 172 177 ");
    EXPECT_THAT([this] { projectAt(file); }, ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("are damaged")));
}

TEST_F(ObjectsFile, HoldsNapata) {
    const std::optional<fs::path> levels = realData("levels");
    if (!levels) {
        GTEST_SKIP();
    }
    const std::string from = (*levels / "napata").string();
    folder.write("level/world.yaml",
                 "format: farfield-world/1\nasset_table: {file: '" + from + "/assets.csv', needs: '" + from +
                     "/dependencies.csv'}\ngroupings:\n  - name: all\n    lods: [{}]\n    grid: {rows: {count: 16, "
                     "size: 128}, columns: {count: 16, size: 128}}\n    source: {kind: objects, file: '" +
                     from + "/objects.csv'}\n");
    ASSERT_TRUE(writeExport(file, exportAt(world, {file})));
    EXPECT_EQ(expectSameLevel(projectAt(world).world, from, *readExport(file)), 14'171U);
}

} // namespace
} // namespace farfield::testing
