#include "editor/editor_driver.h"
#include "support/files.h"

#include <QStandardPaths>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

class FirstSample : public ::testing::Test {
protected:
    static std::filesystem::path unpacked() {
        return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString() + "/samples";
    }
    static bool isResident(EditorDriver& editor, const std::string& name) {
        const Engine& engine = editor.engine();
        return std::ranges::any_of(engine.residentAssets(), [&](const ResidentAsset& each) {
            return each.loaded && engine.asset(each.asset).name == name;
        });
    }
    void saveAs(EditorDriver& editor, const std::string& name) const {
        editor.answerWithPath(folder / name);
        editor.trigger("save-as");
    }

    const std::filesystem::path original = sourceFolder() / "projects/highlands";
    ScratchFolder folder;
};

TEST_F(FirstSample, OpensWithItsLevelAndIsSavedWithACopyOfIt) {
    EditorDriver editor({});
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
    EXPECT_TRUE(isResident(editor, "church"));
    EXPECT_FALSE(editor.document().isModified());

    editor.settle();
    const std::int64_t assetLoads = editor.engine().statistics().assetLoads;
    saveAs(editor, "world.yaml");
    editor.settle();
    EXPECT_LE(editor.engine().statistics().assetLoads, assetLoads) << "the preview starts afresh on the copy";
    std::filesystem::remove_all(unpacked());
    for (const auto& entry : std::filesystem::recursive_directory_iterator(original)) {
        if (entry.is_regular_file()) {
            EXPECT_TRUE(readFile(folder.path() / entry.path().lexically_relative(original)) == readFile(entry.path()))
                << entry.path();
        }
    }
    EXPECT_FALSE(editor.document().isModified());
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
    EXPECT_TRUE(isResident(editor, "church"));
}

TEST_F(FirstSample, KeepsAnEditedTableWhenItIsUnpackedAgain) {
    std::filesystem::remove_all(unpacked());
    std::filesystem::create_directories(unpacked() / "highlands/level");
    std::filesystem::copy_file(folder.write("mine.csv", "mine"), unpacked() / "highlands/level/assets.csv");
    EditorDriver editor({});
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
    EXPECT_EQ(readFile(unpacked() / "highlands/level-edited/assets.csv"), "mine");
}

TEST_F(FirstSample, OpensWhereItCannotBeUnpackedAndIsSavedBesideAnotherLevel) {
    std::filesystem::remove_all(unpacked());
    std::filesystem::create_directories(unpacked().parent_path());
    std::filesystem::create_directory(folder / "level");
    std::filesystem::copy_file(folder.write("level/objects.csv", "mine"), unpacked()); // a file in the folder's place
    EditorDriver editor({});
    saveAs(editor, "copy.yaml");
    std::filesystem::remove(unpacked());
    EXPECT_EQ(readFile(folder / "level/objects.csv"), "mine");
    EXPECT_EQ(editor.world().groupings[1].source.file, "level-2/objects.csv");
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
}

} // namespace
} // namespace farfield::testing
