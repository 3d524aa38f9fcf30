#include "editor/editor_driver.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/editing/properties.h"
#include "farfield/editing/structure.h"
#include "farfield/terrain/pack.h"
#include "support/files.h"
#include "support/random_edits.h"

#include <QLineEdit>
#include <QPushButton>
#include <QStandardPaths>
#include <gmock/gmock.h>

#include <clocale>
#include <csignal>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

class Files : public ::testing::Test {
protected:
    ~Files() override { std::filesystem::remove_all(recoveryFolder()); }

    static std::filesystem::path recoveryFolder() {
        return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString() + "/recovery";
    }
    static std::string withMemory(std::string text, const std::string& memory) {
        return text.replace(text.find("512MiB"), 6, memory);
    }

    ScratchFolder folder;
    const std::string original = readFile(sourceFolder() / "tests/formats/commented.yaml");
    const std::filesystem::path path = folder.write("world.yaml", original);
};

TEST_F(Files, EditUndoSaveAndDeleteSaveUndoSaveGiveTheSameBytes) {
    EditorDriver editor(path);
    editor.enter("budget/memory", "1 GiB");
    editor.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(readFile(path), withMemory(original, "1 GiB"));
    editor.clickInOutline({ItemKind::region});
    editor.press(Qt::Key_Delete);
    editor.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(readFile(path), ::testing::Not(HasSubstr("the quay")));
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(editor.window.isWindowModified());
    editor.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(readFile(path), original);
}

TEST_F(Files, RandomEditsSaveAsTheModelAndUndoToTheFirstBytes) {
    for (unsigned seed = 1; seed <= 12; ++seed) {
        std::mt19937 random(seed);
        Workbench bench; // with the preview following each edit
        WorldDocument& document = bench.document();
        document.start(designFrom(original), path);
        for (int edit = 0; edit < 30; ++edit) {
            std::ignore = document.edit("Edit", [&random](Design& design) { editAtRandom(design, random); });
            ASSERT_TRUE(document.save());
            // Written afresh, so that the order of a player's blueprints does not count.
            ASSERT_EQ(rewrite("", designFrom(readFile(path)).world).bytes, rewrite("", document.world()).bytes)
                << "seed " << seed;
            QCoreApplication::processEvents();
        }
        EXPECT_GT(document.history().count(), 8);
        document.history().setIndex(0);
        ASSERT_TRUE(document.save());
        ASSERT_EQ(readFile(path), original) << "seed " << seed;
    }
}

TEST_F(Files, AFailedSaveLeavesTheOldFileAndTheChangesAndSaysSo) {
    EditorDriver editor(path);
    editor.enter("budget/memory", "1 GiB");
    editor.answer("OK");
    {
        const FullDisk full(original.size() / 2);
        editor.press(Qt::Key_S, Qt::ControlModifier);
    }
    EXPECT_THAT(editor.lastQuestion, HasSubstr("world.yaml: cannot write the file"));
    EXPECT_EQ(readFile(path), original);
    EXPECT_TRUE(editor.window.isWindowModified());
}

TEST_F(Files, SaveAsKeepsPathsPointingAtTheSameFilesAlsoAfterUndo) {
    ASSERT_TRUE(writePack(rasterOf(9, 9, 150, [](int, int) { return 70; }), true, folder / "flat.terrain"));
    folder.write("walk.yaml", "format: farfield-scenario/1\nsteps: [settle] # mine\n");
    std::filesystem::create_directories(folder / "a/b");
    EditorDriver editor(path);
    editor.clickInOutline({ItemKind::grouping});
    editor.enter("source/kind", "terrain");
    editor.enter("source/pack", "flat.terrain");
    editor.enter("name", "ground");
    editor.answerWithPath(folder / "a/b/copy.yaml");
    editor.trigger("save-as");
    EXPECT_THAT(readFile(folder / "a/b/copy.yaml"), HasSubstr("pack: ../../flat.terrain"));
    EXPECT_EQ(readFile(folder / "a/b/walk.yaml"), readFile(folder / "walk.yaml"));
    EXPECT_EQ(readFile(path), original);
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(editor.world().groupings[0].source.pack, "../../flat.terrain");
    editor.settle();
    EXPECT_EQ(editor.view().onSurface(editor.actorPosition(0)).y, 70);
}

TEST_F(Files, AScenarioIsNeverSavedOverAFileThatIsNotItsOwn) {
    const std::string mine = "format: farfield-scenario/1\nsteps: [{remove: hero}, settle] # mine\n";
    folder.write("scenario.yaml", mine);
    EditorDriver editor(path);
    editor.clickInOutline({ItemKind::scenario});
    editor.press(Qt::Key_Delete);
    editor.trigger("add-scenario");
    editor.press(Qt::Key_Space);
    editor.answer("OK");
    editor.trigger("save");
    EXPECT_THAT(editor.lastQuestion, HasSubstr("the scenario was saved as scenario-2.yaml"));
    editor.document().history().setIndex(0); // past the scenario that is playing

    std::ignore =
        editor.document().edit("Delete", [](Design& design) { return removeItem(design, {ItemKind::player}); });
    ASSERT_TRUE(editor.document().saveAs(folder / "other.yaml"));
    EXPECT_EQ(readFile(folder / "scenario.yaml"), mine) << "the first world still needs it";
    EXPECT_THAT(readFile(folder / "scenario-3.yaml"), HasSubstr("[settle] # mine"));
    editor.clickInOutline({ItemKind::scenario});
    ASSERT_TRUE(editor.window.files().openSample("caves")) << "with a scenario selected";
}

TEST_F(Files, NamesOutsideAsciiOpenAndSave) {
    std::filesystem::create_directory(folder / "José 日本");
    const std::filesystem::path world = folder.write("José 日本/世界.yaml", original);
    folder.write("José 日本/é.yaml", "format: farfield-scenario/1\nsteps: [settle]\n");
    EditorDriver editor(world);
    EXPECT_EQ(editor.document().title().toStdString(), "世界.yaml");
    EXPECT_EQ(editor.document().design().scenarios.at(0).name, "é.yaml");
    editor.enter("budget/memory", "1 GiB");
    editor.trigger("save");
    EXPECT_EQ(readFile(world), withMemory(original, "1 GiB"));
}

TEST_F(Files, ClosingWithChangesAsks) {
    EditorDriver editor(path);
    editor.settle();
    EditorDriver::type(editor.find<QLineEdit>("budget/memory"), "2 GiB"); // not even entered yet
    editor.answer("Cancel");
    EXPECT_FALSE(editor.window.close());
    editor.answer("Save");
    EXPECT_TRUE(editor.window.close());
    EXPECT_EQ(readFile(path), withMemory(original, "2 GiB"));
}

TEST_F(Files, AChangeOutsideReloadsACleanDocumentAndAsksOfAModifiedOne) {
    EditorDriver editor(path);
    const auto replaceFile = [this](const std::string& text) {
        std::filesystem::rename(folder.write("new", text), path);
    };
    replaceFile(withMemory(original, "3 GiB"));
    editor.waitFor([&] { return editor.engine().world().budget.memory == Bytes{3} << 30; }, "the reload");
    EXPECT_FALSE(editor.window.isWindowModified());

    editor.enter("name", "Mine");
    for (const auto& [choice, memory] : {std::pair{"Keep Mine", "4 GiB"}, {"Reload", "5 GiB"}}) {
        editor.answer(choice);
        replaceFile(withMemory(original, memory));
        editor.waitFor([&] { return !editor.awaitsDialog(); }, "the question");
        EXPECT_EQ(editor.world().name == "Mine", choice == std::string("Keep Mine"));
    }
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(editor.world().name, "Mine");

    editor.answer("Keep Mine");
    editor.answer("OK");
    replaceFile(withMemory(original, "6 GiB"));
    editor.trigger("save"); // before the change has been noticed
    EXPECT_EQ(readFile(folder / "world.yaml.bak"), withMemory(original, "6 GiB"));
}

TEST_F(Files, AFileWithErrorsOpensAndOneThatIsNoYamlIsRefusedWithItsLine) {
    EditorDriver editor(
        folder.write("faulty.yaml", withMemory(original, "lots") + "  - {name: fire, grouping: terain}\n"));
    EXPECT_EQ(editor.problems().size(), 2U);
    EXPECT_FALSE(editor.preview().hasRun());
    EditorDriver::click(editor.find<QPushButton>("Use 'terrain'"));
    editor.enter("budget/memory", "1 GiB");
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
    EXPECT_GT(editor.engine().statistics().shown, 0);

    editor.answerWithPath(folder.write("broken.yaml", "format: farfield-world/1\nname: a\n\tgroupings: [\n"));
    editor.answer("OK");
    editor.press(Qt::Key_O, Qt::ControlModifier);
    EXPECT_THAT(editor.lastQuestion, HasSubstr("broken.yaml:3:"));
    EXPECT_EQ(editor.document().title(), "faulty.yaml");
}

TEST_F(Files, WorkIsOfferedBackAfterAKillAndALeftoverDoesNotStopAutosave) {
    const auto killDuringWork = [this] {
        WorldDocument document;
        const Autosave autosave(document);
        document.start(designFrom(original), path);
        std::ignore = document.edit("Edit", [](Design& design) { design.world.budget.memory = 1024; });
        while (!autosave.isIdle()) {
            QCoreApplication::processEvents();
        }
        std::raise(SIGKILL);
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    // The child runs this test afresh, so it is told where this one keeps its data.
    const QByteArray parentHome = qgetenv("FARFIELD_TEST_DATA_HOME");
    qputenv(parentHome.isEmpty() ? "FARFIELD_TEST_DATA_HOME" : "XDG_DATA_HOME",
            parentHome.isEmpty() ? qgetenv("XDG_DATA_HOME") : parentHome);
    EXPECT_EXIT(killDuringWork(), ::testing::KilledBySignal(SIGKILL), "");
    qunsetenv("FARFIELD_TEST_DATA_HOME");
    ASSERT_EQ(Autosave::recoveryFiles().size(), 1U);

    EditorDriver editor(path);
    editor.answer("Later");
    EXPECT_FALSE(editor.window.files().guard().offerRecovery());
    editor.enter("name", "Other");
    editor.waitFor([&] { return editor.window.files().guard().isIdle(); }, "the autosave");
    EXPECT_EQ(std::count_if(std::filesystem::directory_iterator(recoveryFolder()), {},
                            [](const auto& entry) { return entry.path().extension() == ".json"; }),
              2);
    EXPECT_EQ(Autosave::recoveryFiles().size(), 1U) << "a running editor's is not offered";

    editor.answer("Recover");
    ASSERT_TRUE(editor.window.files().guard().offerRecovery());
    EXPECT_TRUE(editor.window.isWindowModified());
    ASSERT_TRUE(editor.document().save());
    EXPECT_EQ(readFile(editor.document().path()), withMemory(original, "1 KiB"));
    EXPECT_TRUE(Autosave::recoveryFiles().empty());
    std::filesystem::remove_all(editor.document().folder()); // the child's
}

TEST_F(Files, AGermanLocaleChangesNoNumber) {
    ASSERT_EQ(runIn(folder, "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8").status, 0);
    qputenv("LOCPATH", folder.path().c_str());
    const std::string usual = std::setlocale(LC_ALL, nullptr);
    ASSERT_NE(std::setlocale(LC_ALL, "de_DE.UTF-8"), nullptr);
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    QLocale::setDefault(QLocale::German);
    {
        EditorDriver editor(path);
        editor.clickInOutline({ItemKind::player});
        editor.enter("position/x", "1234.5");
        editor.press(Qt::Key_S, Qt::ControlModifier);
        EXPECT_EQ(editor.find<QLineEdit>("position/x").text(), "1234.5");
        EXPECT_EQ(designFrom(readFile(path)).world.players[0].position.x, 1234.5);
    }
    QLocale::setDefault(QLocale::system());
    std::setlocale(LC_ALL, usual.c_str());
    qunsetenv("LOCPATH");
    EXPECT_EQ(readFile(path), std::string(original).replace(original.find("- 250") + 2, 3, "1234.5"));
}

} // namespace
} // namespace farfield::testing
