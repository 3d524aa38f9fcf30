#include "editor/editor_driver.h"
#include "farfield/loading/exported_world.h"
#include "support/files.h"

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

TEST(Exporting, ChoosesRegionsShowsTheResultAndRepeatsByShortcut) {
    const ScratchFolder folder;
    EditorDriver editor(folder.write("world.yaml", readFile(sourceFolder() / "tests/worlds/hills/world.yaml")));
    QString shown;
    editor.onDialog([&](QDialog& dialog) {
        auto& preview = EditorDriver::find<QPlainTextEdit>(dialog, "Preview");
        EXPECT_TRUE(preview.toPlainText().contains("\"town\""));
        EditorDriver::find<QListWidget>(dialog, "Regions").item(1)->setCheckState(Qt::Unchecked);
        editor.waitFor([&] { return !preview.toPlainText().contains("\"town\""); }, "the preview to follow");
        shown = preview.toPlainText();
        EditorDriver::click(EditorDriver::find<QPushButton>(dialog, "Export"));
    });
    editor.trigger("export");
    const std::filesystem::path file = folder / "world.export.json";
    EXPECT_EQ(readFile(file), shown.toStdString());
    runIn(folder, "'" FARFIELD_PROGRAM "' export world.yaml -o same.json --region camp");
    EXPECT_EQ(readFile(file), readFile(folder / "same.json"));

    editor.enter("budget/memory", "1 GiB");
    editor.press(Qt::Key_E, Qt::ControlModifier);
    EXPECT_EQ(readExport(file)->world.budget.memory, 1 << 30);
    EXPECT_EQ(readExport(file)->world.regions.size(), 1);

    const std::string good = readFile(file);
    editor.window.bench().edit("Break it", [](Design& design) { design.world.regions[0].cells[0].lod = 9; });
    editor.answer("OK");
    editor.trigger("export-again");
    EXPECT_THAT(editor.lastQuestion, HasSubstr("has no LOD 9"));
    EXPECT_EQ(readFile(file), good);

    EXPECT_THAT(editor.window.files().openWorld(QString::fromStdString(file)).error().message,
                HasSubstr("this is an export"));
}

TEST(Exporting, WritesALevelsObjectsFileBesideIt) {
    const ScratchFolder folder;
    std::filesystem::copy(sourceFolder() / "tests/released/level-1", folder.path(),
                          std::filesystem::copy_options::recursive);
    EditorDriver editor(folder / "world.yaml");
    editor.onDialog([&](QDialog& dialog) {
        EXPECT_THAT(EditorDriver::find<QLabel>(dialog, "Verdict").text().toStdString(),
                    HasSubstr("into world.export.objects"));
        EditorDriver::click(EditorDriver::find<QPushButton>(dialog, "Export"));
    });
    editor.trigger("export");
    runIn(folder, "'" FARFIELD_PROGRAM "' export world.yaml -o same.json");
    EXPECT_EQ(readFile(folder / "world.export.objects"), readFile(folder / "same.objects"));
    EXPECT_TRUE(readExport(folder / "world.export.json"));
}

TEST(Exporting, CanLeaveResolvedOutAndAsksBeforeReplacingAnotherKindOfFile) {
    const ScratchFolder folder;
    const std::string world = readFile(sourceFolder() / "tests/worlds/hills/world.yaml");
    EditorDriver editor(folder.write("world.yaml", world));
    const std::string package = R"({"name": "my-game"})";
    const std::filesystem::path file = folder.write("package.json", package);
    editor.onDialog([&](QDialog& dialog) {
        const auto exportTo = [&dialog](const QString& name) {
            EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "File"), name);
            EditorDriver::click(EditorDriver::find<QPushButton>(dialog, "Export"));
        };
        EditorDriver::click(EditorDriver::find<QCheckBox>(dialog, "Resolved cells"));
        exportTo("world.yaml");
        EXPECT_THAT(EditorDriver::find<QLabel>(dialog, "Verdict").text().toStdString(), HasSubstr("never replaced"));
        editor.answer("Cancel");
        editor.skipDialog(dialog);
        exportTo("package.json");
        EXPECT_EQ(readFile(file), package);
        editor.answer("Replace");
        editor.skipDialog(dialog);
        exportTo("package.json");
    });
    editor.trigger("export");
    EXPECT_EQ(readFile(folder / "world.yaml"), world);
    EXPECT_THAT(editor.lastQuestion, HasSubstr("It is not an export"));
    const std::string exported = readFile(file);
    EXPECT_THAT(exported, ::testing::AllOf(HasSubstr("\"town\""), ::testing::Not(HasSubstr("\"resolved\""))));

    ASSERT_TRUE(editor.window.files().openWorld(QString::fromStdString(folder / "world.yaml")));
    folder.write("package.json", "");
    editor.trigger("export-again");
    EXPECT_EQ(readFile(file), exported) << "the choice is remembered";
    folder.write("package.json", package);
    editor.answer("OK");
    editor.trigger("export-again");
    EXPECT_THAT(editor.lastQuestion, ::testing::EndsWith("not an export; choose another name"));
    EXPECT_EQ(readFile(file), package);
}

} // namespace
} // namespace farfield::testing
