#include "editor/editor_driver.h"
#include "farfield/world/text.h"
#include "support/files.h"

#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <gmock/gmock.h>

// Whole jobs, as a new user does them.
namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

class FirstVerdict : public ::testing::Test {
protected:
    void SetUp() override { editor.settle(); }

    bool passes() {
        editor.window.liveVerdict().verifyNow();
        editor.settle();
        return editor.window.liveVerdict().verdict()->passed();
    }

    /// Presses the first button of the dock whose text has these words.
    void press(const char* dock, const QString& words) {
        editor.showPanel(dock);
        for (QPushButton* button : editor.find<QDockWidget>(dock).findChildren<QPushButton*>()) {
            if (button->isVisible() && button->text().contains(words)) {
                EditorDriver::click(*button);
                return;
            }
        }
        throw std::runtime_error("no button says " + words.toStdString());
    }

    ScratchFolder folder;
    EditorDriver editor{folder.write("world.yaml", R"(format: farfield-world/1
groupings:
  - name: land
    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}}
    lods: [{bytes: 4 MiB}]
blueprints: [{name: walk, rings: [0]}]
players: [{name: hero, position: [150, 0, 150], blueprints: {land: walk}}]
)"),
                        {1366, 744},
                        EditorDriver::Start::asForAUser};
};

TEST_F(FirstVerdict, ALevelGetsItsGroundIsFittedToABudgetAndIsExported) {
    std::string objects = "asset,x,z\n";
    std::string assets = "asset,bytes\n";
    for (int index = 0; index < 144; ++index) {
        objects += text::join("a", index, ",", 20 + index % 12 * 50, ",", 20 + index / 12 * 50, "\n");
        assets += text::join("a", index, ",1 MiB\n");
    }
    folder.write("assets.csv", assets);
    editor.answer("A level");
    editor.answerWithPath(folder.write("town.csv", objects));
    editor.onDialog([](QDialog& dialog) {
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "Cell size"), "50");
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "View distance"), "200");
        EditorDriver::click(EditorDriver::find<QPushButton>(dialog, "Import"));
    });
    editor.trigger("start");
    editor.answerWithPath(folder.write("ground.r16", std::string(std::size_t{2} * 65 * 65, '\x01')));
    editor.onDialog([this](QDialog& dialog) {
        const auto says = [&dialog](const char* label, const char* words) {
            return EditorDriver::find<QLabel>(dialog, label).text().contains(words);
        };
        editor.waitFor([&] { return says("What was assumed", "well past this ground"); }, "the misfit");
        EXPECT_TRUE(says("What was read", "The memory budget rises from"));
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "Spacing"), "10");
        editor.waitFor([&] { return !says("What was assumed", "well past this ground"); }, "the fit");
        EditorDriver::click(EditorDriver::find<QPushButton>(dialog, "Import"));
    });
    press("guide", "Add Its Heightmap");
    EXPECT_TRUE(hasSource(editor.world(), SourceKind::objects) && hasSource(editor.world(), SourceKind::terrain));

    editor.choose("Memory for streaming", "64 MiB");
    editor.choose("Top speed", "6 m/s (on foot)");
    editor.choose("Slowest storage", "SATA SSD");
    ASSERT_FALSE(passes());
    EXPECT_THAT(editor.textOf("First verdict"), HasSubstr("over the memory budget of 64 MiB"));
    for (int round = 0; round < 3 && !passes(); ++round) {
        press("guide", "Shorten the rings and ranges");
    }
    EXPECT_THAT(editor.textOf("First verdict"), HasSubstr("It streams"));
    editor.answer("Export");
    press("guide", "Export");
    const Outcome run = runIn(folder, "'" FARFIELD_PROGRAM "' check town-world/world.export.json");
    EXPECT_EQ(run.status, 0) << run.err;
}

TEST_F(FirstVerdict, AHoleInARecordingIsFoundAndClosed) {
    folder.write("walk.yaml", R"(format: farfield-scenario/1
storage: hdd
steps: [settle, {travel: {name: hero, speed: 20, through: [[280, 0, 150]]}}, settle]
)");
    const Outcome run = runIn(folder, "'" FARFIELD_PROGRAM "' simulate world.yaml walk.yaml --record play.recording");
    ASSERT_EQ(run.status, 0) << run.err;
    editor.window.files().openAny(QString::fromStdString((folder / "play.recording").string()));
    press("timeline", "Next Hole");
    EXPECT_EQ(editor.window.bench().focus().cell, (CellAddress{0, {2, 3}}));
    EXPECT_NEAR(editor.actorPosition(0).x, 200, 1);

    editor.answerWithPath(folder / "play.yaml");
    press("timeline", "Verify It");
    EXPECT_FALSE(editor.find<QDockWidget>("verdict").visibleRegion().isEmpty());
    ASSERT_FALSE(passes());
    const Check played = editor.window.liveVerdict().verdict()->checks.back();
    EXPECT_TRUE(played.subject == "play.yaml" && played.failed());
    editor.window.liveVerdict().play(played);
    editor.waitFor([this] { return editor.preview().isPaused(); }, "the pause at the hole");
    EXPECT_EQ(editor.preview().time(), played.time);

    press("verdict", "Widen the rings");
    EXPECT_TRUE(passes());
}

TEST_F(FirstVerdict, NextHoleDoesNothingOnceTheRunHasNone) {
    editor.settle();
    editor.find<QPushButton>("Next Hole").click(); // as in the moment before it is hidden
    EXPECT_FALSE(editor.window.bench().focus().cell);
}

} // namespace
} // namespace farfield::testing
