#include "editor/editor_driver.h"
#include "support/files.h"

#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QTest>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

void dropOn(EditorDriver& editor, const std::filesystem::path& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path.c_str())});
    QDragEnterEvent enter({300, 20}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&editor.window, &enter);
    QDropEvent drop({300, 20}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&editor.window, &drop);
}

/// The south-western half of a square of 40 m, as a binary glTF.
std::string triangleAsGlb() {
    const std::array<float, 9> corners{0, 0, 0, 40, 0, 0, 0, 0, -40};
    std::string json =
        R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)"
        R"("accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36}]})";
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8), 0, 0};
    };
    return "glTF" + word(2) + word(64 + json.size()) + word(json.size()) + "JSON" + json + word(36) +
           std::string("BIN\0", 4) + std::string(reinterpret_cast<const char*>(corners.data()), 36);
}

TEST(Importing, ADroppedRawFileIsGuessedPreviewedAndStreamed) {
    const ScratchFolder folder;
    std::string bytes;
    for (int index = 0; index < 200 * 120; ++index) {
        const int line = index / 200;
        const int sample = static_cast<int>(30'000 + 20'000 * std::sin(index % 200 / 21.0) * std::cos(line / 33.0));
        bytes += {static_cast<char>(sample >> 8), static_cast<char>(sample)};
    }
    EditorDriver editor(sourceFolder() / "tests/worlds/hills/world.yaml");
    std::string described;
    editor.onDialog([&](QDialog& dialog) {
        EXPECT_EQ(EditorDriver::find<QLineEdit>(dialog, "Size").text(), "200x120");
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "Spacing"), "10");
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "Quads per LOD"), "20, 5");
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "Height range"), "0..300");
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "View distance"), "1 km");
        const auto& facts = EditorDriver::find<QLabel>(dialog, "What was read");
        editor.waitFor([&] { return facts.text().contains("reach 249 m, 1 km, with spans 1, 4"); }, "the LODs");
        described = facts.text().toStdString();
        editor.waitFor([&] { return facts.text().contains("from 45.7"); }, "the preview");
        EXPECT_THAT(facts.text().toStdString(), HasSubstr("200 by 120 samples over 1.99 km by 1.19 km"));
        EXPECT_EQ(EditorDriver::find<QLabel>(dialog, "Picture").pixmap().size(), QSize(320, 192));
        EditorDriver::click(EditorDriver::find<QPushButton>(dialog, "Import"));
    });
    dropOn(editor, folder.write("island.R16", bytes));
    editor.waitFor([&] { return editor.document().path() == folder / "island-world/world.yaml"; }, "the import");
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
    EXPECT_EQ(editor.world().groupings[0].lods.size(), 2U);
    editor.settle();
    EXPECT_THAT(described, HasSubstr("it holds " + std::to_string(editor.engine().statistics().shown) + " sets"));
}

TEST(Importing, AColourPictureIsUnpackedAndCroppedByDragging) {
    const ScratchFolder folder;
    EditorDriver editor(sourceFolder() / "tests/worlds/hills/world.yaml");
    editor.onDialog([&](QDialog& dialog) {
        const auto& error = EditorDriver::find<QLabel>(dialog, "error");
        const auto& facts = EditorDriver::find<QLabel>(dialog, "What was read");
        editor.waitFor([&] { return error.text().contains("set the colours to mapbox"); }, "the refusal");
        QTest::keyClick(&EditorDriver::find<QComboBox>(dialog, "Colours"), Qt::Key_Down);
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "Spacing"), "10");
        EditorDriver::type(EditorDriver::find<QLineEdit>(dialog, "Vertical scale"), "0.5");
        editor.waitFor([&] { return facts.text().contains("310 m, from 94 to 390 m"); }, "the heights");
        auto& picture = EditorDriver::find<QLabel>(dialog, "Picture");
        for (const auto& [from, to, text] : {std::tuple{QPoint(0, 319), QPoint(160, 237), "0 m, 1 m, 155 m, 79 m"},
                                             {QPoint(50, 300), QPoint(319, 300), "155 m, 1 m, 155 m, 79 m"}}) {
            QTest::mousePress(&picture, Qt::LeftButton, {}, from);
            QTest::mouseRelease(&picture, Qt::LeftButton, {}, to);
            EXPECT_EQ(EditorDriver::find<QLineEdit>(dialog, "Crop").text().toStdString(), text);
        }
        editor.waitFor([&] { return facts.text().contains("16 by 9 samples"); }, "the crop");
        EditorDriver::click(EditorDriver::find<QPushButton>(dialog, "Import"));
    });
    dropOn(editor, folder.write("hill.png", readFile(sourceFolder() / "tests/inputs/heightmaps/mapbox.png")));
    editor.waitFor([&] { return editor.document().path() == folder / "hill-world/world.yaml"; }, "the import");
    const AxisSizes& columns = editor.world().groupings[0].grid.columns;
    EXPECT_NEAR(static_cast<double>(columns.count) * columns.size, 150, 0.01);
}

TEST(Importing, AFolderOfModelsIsProposedDrawnAndCheckedAndADamagedOneFailsOnlyItsCell) {
    for (const auto& [extension, model] : {std::pair<std::string, std::string>{".glb", triangleAsGlb()},
                                           {".OBJ", "mtllib none.mtl\nv 0 0 0\nv 40 0 0\nv 0 0 -40\nf 1 2 3\n"}}) {
        const ScratchFolder folder;
        for (int cell = 0; cell < 8; ++cell) {
            folder.write("tile_" + std::to_string(1 + cell / 3) + "_" + std::to_string(1 + cell % 3) + extension,
                         cell == 5 ? model.substr(0, 30) + "\nf 9 9 9\n" : model);
        }
        EditorDriver editor(sourceFolder() / "tests/worlds/hills/world.yaml");
        editor.answer("New World");
        dropOn(editor, folder.path());
        editor.waitFor([&] { return editor.world().groupings[0].source.kind == SourceKind::files; }, "the new world");
        EXPECT_EQ(editor.world().groupings[0].grid.columns, (AxisSizes{3, 40}));
        EXPECT_THAT(editor.problems(), ::testing::IsSupersetOf({HasSubstr("1 chunk set lacks a file: tile_3_3"),
                                                                HasSubstr("the model is damaged")}));
        EXPECT_EQ(editor.engine().statistics().shown, 7);
        EXPECT_EQ(editor.engine().statistics().bytes, 7 * model.size());
        editor.view().frame({{0, 0, 0}, {120, 0, 120}});
        editor.settle();
        const QImage frame = editor.view().grabFrame();
        EXPECT_GT(frame.pixelColor(editor.pixelOf({10, 0, 10})).red(), 150) << "within the triangle";
        EXPECT_EQ(frame.pixelColor(editor.pixelOf({30, 0, 30})), backdropColour()) << "where a box would be";
        EditorDriver::click(editor.find<QPushButton>("Disable 1 empty cell"));
        EXPECT_THAT(editor.problems(), ::testing::Not(::testing::Contains(HasSubstr("lacks a file"))));
    }
}

} // namespace
} // namespace farfield::testing
