#include "editor/editor_driver.h"
#include "editor/grove_world.h"
#include "farfield/preview/object_shapes.h"
#include "support/files.h"

#include <QPushButton>
#include <QtTest/qtest_widgets.h>
#include <QtTest/qtestmouse.h>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

class Placing : public ::testing::Test {
protected:
    explicit Placing(const std::string& world = groveWorld) : editor(folder.write("world.yaml", world)) {
        editor.settle();
    }

    const Focus& focus() { return editor.window.bench().focus(); }
    const InlineObject& selected() {
        return editor.world().groupings.at(focus().item.index).source.objects.at(focus().item.part);
    }
    double groundAt(const Vec3& point) { return ObjectShapes(*editor.preview().snapshot()).groundAt(0, point); }

    /// The middle of an inline object as it is drawn.
    Vec3 middleOfObject(int grouping, int index) {
        editor.settle();
        const std::optional<ShownObject> shown = ObjectShapes(*editor.preview().snapshot()).findInline(grouping, index);
        return shown ? shown->box.centre() : throw std::runtime_error("the object is not shown");
    }

    Vec3 nose() {
        for (const Overlay::Marker& marker : editor.window.host().overlay().markers) {
            if (marker.mark == Mark::waypoint) {
                return marker.point;
            }
        }
        throw std::runtime_error("there is no handle to turn by");
    }

    QPoint inView(const Vec3& point) { return editor.view().pixelOf(point, true).value_or(QPointF()).toPoint(); }
    void clickInView(QPoint pixel) { editor.dragMouse(Qt::LeftButton, pixel, pixel); }

    ScratchFolder folder;
    EditorDriver editor;
};

TEST_F(Placing, AClickOnAnObjectInEitherViewExplainsIt) {
    clickInView(editor.pixelOf(middleOfObject(1, 0)));
    editor.settle();
    EXPECT_THAT(editor.textOf("Why the cell is as it is"),
                AllOf(HasSubstr("takes objects under 32 m: it measures 24 m"), HasSubstr("because hero asks")));
    EXPECT_THAT(editor.textOf("The cell's details"), AllOf(HasSubstr("props, row 2, column 2"), HasSubstr("elder")));
    EXPECT_EQ(editor.document().history().count(), 0);

    editor.dragOnMap({editor.onMap({370, 0, 170})});
    editor.settle();
    EXPECT_EQ(focus().cell, (CellAddress{1, {2, 4}}));
    EditorDriver::click(editor.find<QPushButton>("Its Asset"));
    EXPECT_EQ(focus().asset, "well");

    editor.dragOnMap({editor.onMap({450, 0, 450})});
    EXPECT_EQ(focus().object, std::nullopt);
    EXPECT_EQ(focus().item, Item{});
    EXPECT_EQ(focus().cell, (CellAddress{0, {5, 5}}));
}

TEST_F(Placing, OnTheMapAnObjectIsPlacedDraggedTurnedDeletedAndUndone) {
    const World before = editor.world();
    editor.press(Qt::Key_J);
    editor.choose("The asset that is placed", "hut");
    editor.dragOnMap({editor.onMap({450, 0, 450})});
    ASSERT_EQ(focus().item, (Item{ItemKind::object, 1, 4}));
    EXPECT_EQ(selected().asset, "hut");
    EXPECT_NEAR(selected().position.y, groundAt(selected().position), 0.01);
    EXPECT_NEAR(middleOfObject(1, 4).x, 450, 4);
    EXPECT_EQ(editor.engine().statistics().assetBytes, 10U << 20);

    editor.dragOnMap({editor.onMap(selected().position), editor.onMap({300, 0, 450}), editor.onMap({150, 0, 450})});
    EXPECT_NEAR(middleOfObject(1, 4).x, 150, 4);
    EXPECT_NEAR(selected().position.y, groundAt(selected().position), 0.01);
    EXPECT_EQ(focus().cell, (CellAddress{1, {5, 2}}));

    editor.dragOnMap({editor.onMap(nose()), editor.onMap(selected().position + Vec3{120, 0, 5})}, Qt::ShiftModifier);
    EXPECT_EQ(selected().yaw, 90);
    editor.press(Qt::Key_D, Qt::ControlModifier);
    EXPECT_NEAR(middleOfObject(1, 5).x, 175, 4);
    editor.press(Qt::Key_Delete);
    EXPECT_EQ(editor.world().groupings[1].source.objects.size(), 5U);
    EXPECT_EQ(focus().object, std::nullopt);

    ASSERT_EQ(editor.document().history().count(), 5);
    editor.document().history().setIndex(0);
    editor.settle();
    EXPECT_EQ(editor.world(), before);
    EXPECT_EQ(editor.engine().statistics().assetBytes, 7U << 20);
}

TEST_F(Placing, InTheViewportAnObjectIsDraggedAndTurnedAndEscapeCancels) {
    const QPoint grip = editor.pixelOf(middleOfObject(1, 0));
    editor.dragMouse(Qt::LeftButton, grip, grip + inView({150, 0, 250}) - inView({150, 0, 150}));
    editor.settle();
    EXPECT_NEAR(selected().position.z, 250, 5);
    EXPECT_NEAR(selected().position.y, groundAt(selected().position), 0.01);

    editor.dragMouse(Qt::LeftButton, editor.pixelOf(nose()), editor.pixelOf(selected().position - Vec3{80, 0, 0}));
    EXPECT_NEAR(selected().yaw, 270, 4);

    const World before = editor.world();
    QTest::mousePress(editor.view().surface(), Qt::LeftButton, {}, inView(selected().position));
    QTest::mouseMove(editor.view().surface(), inView({350, 0, 250}));
    editor.awaitFrame();
    EXPECT_NE(editor.world(), before);
    editor.view().cancelGesture();
    QTest::mouseRelease(editor.view().surface(), Qt::LeftButton, {}, inView({350, 0, 250}));
    EXPECT_EQ(editor.world(), before);
}

TEST_F(Placing, AnObjectThatOutgrowsItsGroupingIsOfferedAnother) {
    editor.clickInOutline({ItemKind::object, 1, 0});
    editor.enter("scale", "3");
    EXPECT_THAT(editor.textOf("Summary of the selection"), HasSubstr("left out: it measures 72 m"));
    EditorDriver::click(editor.find<QPushButton>("Move to a Grouping That Takes It"));
    ASSERT_EQ(focus().item, (Item{ItemKind::object, 2, 0}));
    EXPECT_EQ(selected().id, "elder");
    EXPECT_NEAR(middleOfObject(2, 0).x, 150, 1);
}

class FirstLandmark : public Placing {
protected:
    FirstLandmark()
        : Placing(R"(format: farfield-world/1
groupings:
  - name: land
    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}}
    source: {kind: noise, height: 40}
    lods: [{resolution: 8}]
blueprints: [{name: walk, rings: [2]}]
players: [{name: hero, position: [250, 0, 350], blueprints: {land: walk}}]
)") {}
};

TEST_F(FirstLandmark, BringsItsAssetAndItsGroupingAndIsSaved) {
    editor.press(Qt::Key_J);
    clickInView(inView({350, 0, 250}));
    ASSERT_EQ(focus().item, (Item{ItemKind::object, 1, 0}));
    EXPECT_NEAR(middleOfObject(1, 0).x, 350, 4);
    EXPECT_NEAR(selected().position.y, groundAt(selected().position), 0.01);
    EXPECT_EQ(editor.engine().statistics().assets, 1);
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
    EXPECT_EQ(editor.document().history().count(), 1);

    const World placed = editor.world();
    ASSERT_TRUE(editor.document().save());
    ASSERT_TRUE(editor.window.files().openWorld(QString::fromStdString(folder / "world.yaml")));
    EXPECT_EQ(editor.world(), placed);
}

} // namespace
} // namespace farfield::testing
