#include "editor/editor_driver.h"
#include "farfield/editing/measure.h"
#include "farfield/world/text.h"
#include "panels/legend.h"
#include "panels/pattern_picture.h"
#include "panels/pool_panel.h"
#include "panels/timeline_graph.h"
#include "support/files.h"

#include <QLineEdit>
#include <QTableView>
#include <QTreeWidget>
#include <QtTest/qtest_widgets.h>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

bool isTintedWith(const QColor& seen, const QColor& colour) {
    return std::abs(seen.hue() - colour.hue()) < 14 && seen.saturation() > 50;
}

/// The hero asks for its own cell, and a region for the whole grid in four blocks.
class Spans : public ::testing::Test {
protected:
    void SetUp() override {
        editor.trigger("show-regions"); // its label would cover cells that are looked at
        editor.settle();
    }

    void dragHeroTo(int row, int column) {
        const QPoint grip(0, -25);
        editor.dragOnMap({editor.onMap(editor.actorPosition(0)) + grip, editor.onMap(row, column) + grip});
    }

    QColor onMap(int row, int column) {
        return editor.map().grab().toImage().pixelColor(editor.onMap(row, column) + QPoint(3, 3));
    }

    /// The box around the overlay's lines of a colour.
    Bounds linesOf(QRgb colour) {
        Bounds bounds{{HUGE_VAL, 0, HUGE_VAL}, {-HUGE_VAL, 0, -HUGE_VAL}};
        for (const Overlay::Stroke& stroke : editor.window.host().overlay().strokes) {
            for (int axis = 0; axis < 3 && stroke.style.colour == colour; axis += 2) {
                bounds.min[axis] = std::min({bounds.min[axis], stroke.from[axis], stroke.to[axis]});
                bounds.max[axis] = std::max({bounds.max[axis], stroke.from[axis], stroke.to[axis]});
            }
        }
        return bounds;
    }

    int spanAt(int row, int column) { return editor.preview().snapshot()->states->blockAt({0, {row, column}}).span; }

    ScratchFolder folder;
    EditorDriver editor{folder.write("world.yaml", R"(format: farfield-world/1
budget: {loads: 1}
groupings:
  - name: land
    grid: {rows: {count: 16, size: 100}, columns: {count: 16, size: 100}}
    lods:
      - {bytes: 4 MiB}
      - {bytes: 2 MiB, span: 4}
      - {bytes: 1 MiB, span: 8, pool: {kind: distance, distance: 3, interval: 1000 s}}
blueprints: [{name: walk, rings: [0]}]
regions: [{name: all, load_at_start: true, cells: [{grouping: land, lod: 3, rows: 2..15, columns: 2..15}]}]
players: [{name: hero, position: [150, 0, 150], blueprints: {land: walk}}]
)")};
};

TEST_F(Spans, TheMapDrawsPicksAndExplainsBlocks) {
    EXPECT_TRUE(isTintedWith(onMap(4, 4), lodColour(1)));
    EXPECT_TRUE(isTintedWith(onMap(7, 7), lodColour(2)));
    EXPECT_TRUE(isTintedWith(onMap(16, 16), lodColour(3)));

    editor.moveOnMap(editor.onMap(7, 6));
    EXPECT_EQ(linesOf(qRgb(240, 244, 255)), (Bounds{{400, 0, 400}, {800, 0, 800}})) << "the outline under the mouse";
    editor.dragOnMap({editor.onMap(14, 3)});
    editor.settle();
    EXPECT_EQ(linesOf(accentColour().rgb()), (Bounds{{0, 0, 800}, {800, 0, 1600}}));
    EXPECT_EQ(editor.textOf("Why the cell is as it is"), "LOD 3, because region all asks for it.");
    editor.waitFor([this] { return editor.textOf("Under the mouse").starts_with("row 14, column 3"); }, "the status");
    EXPECT_THAT(editor.textOf("Under the mouse"), HasSubstr("LOD 3, a block of 8 × 8 cells"));
    EXPECT_THAT(editor.textOf("Cells and sets"), ::testing::StartsWith("22 blocks"));
    EXPECT_TRUE(editor.find<Legend>("Legend").names().contains("LOD 3 (span 8)"));

    editor.map().frame({{1500, 0, 1500}, {1600, 0, 1600}});
    EXPECT_TRUE(isTintedWith(onMap(16, 16), lodColour(3))) << "its lowest cell is out of view";
}

TEST_F(Spans, ASplitIsDrawnOverItsBlockAndThenListedInPoolsAndEvents) {
    editor.choose("Storage: the real disk, or a model of one", "Hard disk");
    editor.settle();
    const QColor whole = onMap(16, 16);
    editor.press(Qt::Key_Space);
    dragHeroTo(10, 10);
    editor.press(Qt::Key_Period);
    EXPECT_EQ(spanAt(15, 15), 8);
    EXPECT_TRUE(isTintedWith(onMap(16, 16), lodColour(3)));
    EXPECT_LT(onMap(16, 16).value(), whole.value() - 30) << "a queued part darkens it";
    EXPECT_EQ(markOf(*editor.preview().snapshot()->states->find({0, {9, 9}}, 8)), std::nullopt) << "it is not held";
    editor.press(Qt::Key_Space);
    editor.settle();
    EXPECT_TRUE(isTintedWith(onMap(16, 16), lodColour(2)));
    EXPECT_EQ(linesOf(withAlpha(lodColour(3), 200).rgba()), (Bounds{{0, 0, 0}, {1600, 0, 1600}})) << "the pool's reach";

    editor.showPanel("pools");
    auto& tree = editor.find<QTreeWidget>("Pools");
    ASSERT_EQ(tree.topLevelItem(2)->childCount(), 1);
    const QTreeWidgetItem& set = *tree.topLevelItem(2)->child(0);
    EXPECT_EQ(set.text(PoolPanel::nameColumn), "rows 9..16, columns 9..16");
    tree.scrollToItem(&set);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(&set).center());
    EXPECT_EQ(linesOf(accentColour().rgb()), (Bounds{{800, 0, 800}, {1600, 0, 1600}}));

    editor.showPanel("events");
    const QAbstractItemModel& log = *editor.find<QTableView>("Events").model();
    EditorDriver::type(editor.find<QLineEdit>("Filter"), "row 15, column 14");
    editor.choose("Kind of event", "Shown and hidden");
    editor.settle();
    ASSERT_EQ(log.rowCount(), 3);
    EXPECT_EQ(log.index(0, 2).data(), "rows 13..16, columns 13..16");
    EXPECT_EQ(log.index(2, 2).data(), "rows 9..16, columns 9..16");
}

TEST_F(Spans, ABrushShowsItsBlockAndARegionWeighsWhatItLoads) {
    editor.clickInOutline({ItemKind::region}, true);
    editor.clickInOutline({ItemKind::player});
    editor.enter("position/x", "-900");
    editor.press(Qt::Key_B);
    editor.window.bench().changeFocus([](Focus& focus) { focus.lod = 3; });
    editor.moveOnMap(editor.onMap(10, 3));
    EXPECT_EQ(linesOf(lodColour(3).lighter(125).rgb()), (Bounds{{0, 0, 800}, {800, 0, 1600}}));
    editor.dragOnMap({editor.onMap(10, 3)});
    editor.window.bench().changeFocus([](Focus& focus) { focus.lod = 1; });
    editor.dragOnMap({editor.onMap(15, 6)});
    editor.settle();
    EXPECT_EQ(editor.textOf("Summary of the selection"), "19 sets, 70 MiB");
    EXPECT_EQ(editor.engine().memoryUse().shown, Bytes{70} << 20);
}

TEST_F(Spans, AnEditOfASpanIsUndoneAndScrubbedOver) {
    editor.clickInOutline({ItemKind::lod, 0, 1});
    editor.enter("span", "2 (200 m)");
    EXPECT_EQ(spanAt(7, 7), 2);
    EXPECT_EQ(editor.engine().statistics().shown, 4 + 15 + 3);
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    editor.settle();
    EXPECT_EQ(spanAt(7, 7), 4);

    editor.dragOnMap({editor.onMap(7, 7)});
    editor.showPanel("timeline");
    auto& graph = editor.find<TimelineGraph>("Timeline");
    std::set<int> spans;
    for (std::size_t step = editor.preview().timeline().keyframes().size(); step > 0; --step) {
        QTest::keyClick(&graph, Qt::Key_Left);
        editor.settle();
        spans.insert(spanAt(7, 7));
        if (spanAt(7, 7) == 2) {
            EXPECT_THAT(editor.textOf("The cell's details"), HasSubstr("x 600 to 800 m"));
        }
    }
    EXPECT_THAT(spans, ::testing::Contains(2));

    editor.preview().showPast(nullptr);
    editor.clickInOutline({ItemKind::lod, 0, 1});
    editor.window.bench().edit("A bad span", [](Design& design) { design.world.groupings[0].lods[1].span = 3; });
    editor.clickInOutline({ItemKind::blueprint});
    EXPECT_EQ(editor.textOf("Summary of the selection"), "It has no pattern yet; see Problems.");
    EXPECT_EQ(spanAt(7, 7), 4) << "the last world without errors goes on";
}

TEST(FarView, TheMapFramesItAndThePictureShowsEveryLod) {
    const ScratchFolder folder;
    EditorDriver editor(folder.write("world.yaml", R"(format: farfield-world/1
groupings:
  - name: land
    grid: {rows: {count: 32768, size: 64}, columns: {count: 32768, size: 64}}
    lods: [{}, {span: 2}, {span: 4}, {span: 8}, {span: 16}, {span: 32}, {span: 64}, {span: 128}]
blueprints: [{name: far, ranges: [128, 256, 512, 1024, 2048, 4096, 8192, 40000], shape: circle}]
players: [{name: hero, position: [500000, 0, 700000], blueprints: {land: far}}]
)"));
    editor.clickInOutline({ItemKind::blueprint});
    const Statistics totals = editor.engine().statistics();
    EXPECT_EQ(editor.textOf("Summary of the selection"),
              text::join(totals.shown, " sets, ", text::bytes(totals.bytes), " on land, where hero stands"));
    auto& picture = editor.find<PatternPicture>("Pattern");
    const QImage image = picture.grab().toImage();
    std::map<QRgb, int> pixels;
    for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
        ++pixels[image.pixel(pixel % image.width(), pixel / image.width())];
    }
    for (int lod = 1; lod <= 8; ++lod) {
        EXPECT_GT(pixels[lodColour(lod).rgb()], 1000) << "LOD " << lod;
    }

    const QRectF area = editor.map().mapFrame().area;
    const int reach = editor.onMap({540'000, 0, 700'000}).x() - editor.onMap({500'000, 0, 700'000}).x();
    EXPECT_GT(reach, std::min(area.width(), area.height()) / 4);
    EXPECT_TRUE(area.contains(editor.onMap({460'000, 0, 660'000})) &&
                area.contains(editor.onMap({540'000, 0, 740'000})));
    EXPECT_LT(editor.map().shapesDrawn(), 10 * totals.shown + 500);
}

} // namespace
} // namespace farfield::testing
