#include "editor/editor_driver.h"
#include "farfield/loading/exported_world.h"
#include "support/files.h"

#include <QDialog>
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
    EditorDriver editor(folder.write("world.yaml", readFile(sourceFolder() / "projects/highlands/world.yaml")));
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

} // namespace
} // namespace farfield::testing
