#include "editor/editor_driver.h"
#include "farfield/world/tables.h"
#include "support/files.h"

#include <QLineEdit>
#include <QPushButton>
#include <QTest>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class LevelTables : public ::testing::Test {
protected:
    LevelTables() {
        folder.write("a.csv", "asset,bytes\noak,1 MiB\n");
        folder.write("o.csv", "asset,x,z\noak,10,10\noak,50,10\n");
    }

    static std::int64_t shownCells(EditorDriver& editor) {
        editor.settle();
        return editor.engine().statistics().shown;
    }

    const ScratchFolder folder;
    const std::string original = R"(format: farfield-world/1
asset_table: {file: a.csv}
groupings:
  - name: props
    grid: {rows: {count: 4, size: 64}, columns: {count: 4, size: 64}}
    source: {kind: objects, file: o.csv}
    lods: [{}]
blueprints: [{name: walk, ranges: [200]}]
regions: [{name: town, cells: [{grouping: props, rows: 2, columns: 2}]}] # the square
players: [{name: hero, position: [20, 0, 20], blueprints: {props: walk}}]
)";
    const std::filesystem::path path = folder.write("world.yaml", original);
};

TEST_F(LevelTables, ReloadByThemselvesAndABrokenOneLosesNothing) {
    EditorDriver editor(path);
    EXPECT_EQ(shownCells(editor), 1);
    folder.write("next.csv", "asset,x,z\noak,10,10\noak,70,10\n");
    std::filesystem::rename(folder / "next.csv", folder / "o.csv");
    editor.waitFor([&] { return editor.engine().statistics().shown == 2; }, "the new table");
    EXPECT_FALSE(editor.document().isModified());
    EXPECT_EQ(editor.document().history().count(), 0);

    folder.write("o.csv", "asset,x,z\noak,ten,10\n");
    editor.waitFor([&] { return !editor.document().tableProblems().empty(); }, "the broken table");
    EXPECT_EQ(shownCells(editor), 2);
    EXPECT_THAT(editor.problems(), Contains(HasSubstr("o.csv:2: column 'x': expected a number")));
    editor.enter("name", "renamed");
    ASSERT_TRUE(editor.document().save());
    EXPECT_THAT(readFile(path), HasSubstr("file: o.csv"));

    std::filesystem::remove(folder / "o.csv");
    editor.waitFor([&] { return editor.document().tableProblems().at(0).message.starts_with("o.csv: cannot read"); },
                   "the missing table");
    folder.write("o.csv", "asset,x,z\noak,10,10\noak,70,10\noak,10,70\n");
    editor.waitFor([&] { return editor.engine().statistics().shown == 3; }, "the mended table");
    editor.settle();
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
}

TEST_F(LevelTables, FollowAnEditedPathItsUndoAndSaveAs) {
    folder.write("other.csv", "asset,x,z\noak,10,10\noak,70,10\noak,-1,0\n");
    EditorDriver editor(path);
    ASSERT_TRUE(
        editor.document().edit("Path", [](Design& design) { design.world.groupings[0].source.file = "other.csv"; }));
    EXPECT_EQ(shownCells(editor), 2);
    EXPECT_THAT(editor.problems(), Contains(HasSubstr("1 object lies outside the grid")));

    std::filesystem::create_directory(folder / "copy");
    ASSERT_TRUE(editor.document().saveAs(folder / "copy/world.yaml"));
    EXPECT_EQ(shownCells(editor), 2);
    editor.document().history().undo();
    EXPECT_EQ(editor.world().groupings[0].source.file, "../o.csv");
    EXPECT_TRUE(unreadTables(editor.world()).empty());
    EXPECT_EQ(shownCells(editor), 1);
}

TEST_F(LevelTables, AreSortedAgainForANewCellSizeInOneUndoStep) {
    EditorDriver editor(path);
    const auto awaitSize = [&](double size) {
        editor.waitFor([&] { return editor.world().groupings[0].grid.columns.size == size; }, "the cell size");
    };
    const auto typeSize = [&](const QString& text) {
        auto& field = editor.find<QLineEdit>("Cell size");
        EditorDriver::type(field, text);
        QTest::keyClick(&field, Qt::Key_Return);
    };
    editor.clickInOutline({ItemKind::grouping});
    EditorDriver::click(editor.find<QPushButton>("Halve the cell size"));
    awaitSize(32);
    EXPECT_EQ(shownCells(editor), 2);
    EXPECT_EQ(editor.world().regions[0].cells[0].rows, (IndexRange{3, 4}));
    EXPECT_EQ(editor.textOf("Objects in the cells"), "Objects: 2. Cells with objects: 2. Most in one cell: 1.");
    EXPECT_EQ(editor.document().history().count(), 1);

    // Sizes that are tried on the way leave no trace in the paint or the grid.
    typeSize("100");
    awaitSize(100);
    EXPECT_EQ(editor.world().groupings[0].grid.rows.count, 3);
    typeSize("64 m");
    awaitSize(64);
    EXPECT_FALSE(editor.document().isModified());

    editor.document().history().undo();
    EXPECT_EQ(editor.find<QLineEdit>("Cell size").text().toStdString(), "100");
    typeSize("0");
    EXPECT_EQ(editor.find<QLineEdit>("Cell size").text().toStdString(), "100");

    // Nor do they if the player is moved in between.
    typeSize("50");
    awaitSize(50);
    const std::vector<Region> regions = editor.world().regions;
    typeSize("200");
    awaitSize(200);
    editor.window.bench().edit("Move", [](Design& design) { design.world.players[0].position.x = 77; });
    typeSize("50");
    awaitSize(50);
    EXPECT_EQ(editor.world().regions, regions);
    EXPECT_EQ(editor.world().players[0].position.x, 77);
}

} // namespace
} // namespace farfield::testing
