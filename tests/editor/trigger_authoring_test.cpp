#include "editor/control_authoring.h"
#include "editor/grove_world.h"
#include "farfield/preview/object_shapes.h"
#include "farfield/world/facing.h"

#include <QtTest/qtestmouse.h>

namespace farfield::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class TriggerAuthoring : public ControlAuthoring {
protected:
    using ControlAuthoring::ControlAuthoring;

    const Trigger& trigger() { return editor.world().triggers.at(0); }
    double groundAt(const Vec3& point) { return ObjectShapes(*editor.preview().snapshot()).groundAt(0, point); }
    QPoint inView(const Vec3& point) { return editor.view().pixelOf(point, true).value_or(QPointF()).toPoint(); }

    void drawOnMap(const Vec3& from, const Vec3& to) {
        editor.press(Qt::Key_N);
        editor.dragOnMap({editor.onMap(from), editor.onMap((from + to) * 0.5), editor.onMap(to)});
        editor.settle();
    }

    void dragHeroOnMap(const Vec3& to) {
        const QPoint head(0, -25);
        editor.dragOnMap({editor.onMap(hero().position) + head, editor.onMap(to) + head});
        editor.settle();
    }

    bool isLit() {
        editor.settle();
        return std::ranges::any_of(overlay().fills, [](const Overlay::FillRect& fill) {
            return QColor(fill.style.colour).rgb() == triggerColour(true).rgb();
        });
    }

    std::vector<std::string> labels() {
        std::vector<std::string> texts;
        for (const Overlay::Marker& marker : overlay().markers) {
            texts.push_back(marker.label.toStdString());
        }
        return texts;
    }

    void expectToHoldTheGround(const Bounds& box) {
        constexpr int steps = 37;
        for (int row = 0; row <= steps; ++row) {
            for (int column = 0; column <= steps; ++column) {
                const double y = groundAt(box.min + Vec3{box.size().x * column / steps, 0, box.size().z * row / steps});
                ASSERT_TRUE(y >= box.min.y && y <= box.max.y) << y << " of " << box.min.y << " to " << box.max.y;
            }
        }
        EXPECT_LT(box.size().y, 100);
    }
};

TEST_F(TriggerAuthoring, ATriggerDrawnOnTheMapCatchesAPlayerThatIsDraggedIntoIt) {
    drawOnMap({800, 0, 300}, {650, 0, 150});
    ASSERT_EQ(focus().item, Item{ItemKind::trigger});
    EXPECT_EQ(focus().tool, Tool::select);
    EXPECT_EQ(undoSteps(), 1);
    EXPECT_NEAR(trigger().box.min.x, 650, 5);
    EXPECT_NEAR(trigger().box.max.z, 300, 5);
    expectToHoldTheGround(trigger().box);
    editor.enter("name", "door");
    editor.enter("load/inn", "click");
    editor.enter("margin", "60");
    editor.enter("blueprints/land", "indoors");
    EXPECT_THAT(labels(), Contains("door"));
    EXPECT_FALSE(isLit());

    dragHeroOnMap({720, 0, 220});
    EXPECT_NEAR(hero().position.y, groundAt(hero().position), 0.01);
    EXPECT_TRUE(isLit());
    EXPECT_TRUE(editor.engine().regionReady("inn"));
    EXPECT_EQ(editor.engine().statistics().shown, 2);
    EXPECT_EQ(rowText({ItemKind::trigger}, 0), "door (hero inside)");
    dragHeroOnMap({830, 0, 220});
    EXPECT_TRUE(isLit()) << "within the margin";
    dragHeroOnMap({920, 0, 220});
    EXPECT_FALSE(isLit());
    EXPECT_FALSE(editor.engine().regionLoaded("inn"));
}

TEST_F(TriggerAuthoring, OnTheMapATriggerIsSelectedMovedResizedAndUndone) {
    drawOnMap({650, 0, 150}, {850, 0, 350});
    const Bounds drawn = trigger().box;
    editor.press(Qt::Key_Escape);
    editor.dragOnMap({editor.onMap({700, 0, 200})}, Qt::ControlModifier);
    EXPECT_EQ(focus().item, Item{});
    EXPECT_TRUE(focus().cell);
    editor.dragOnMap({editor.onMap({700, 0, 200})});
    ASSERT_EQ(focus().item, Item{ItemKind::trigger});

    editor.dragOnMap({editor.onMap(drawn.centre()), editor.onMap(drawn.centre() + Vec3{-500, 0, 500})});
    const Bounds moved = trigger().box;
    EXPECT_NEAR(moved.min.x, 150, 8);
    EXPECT_NEAR(moved.min.z, 650, 8);
    EXPECT_EQ(moved.size().x, drawn.size().x);
    expectToHoldTheGround(moved);

    editor.dragOnMap({editor.onMap(moved.max), editor.onMap({700, 0, 950})});
    EXPECT_NEAR(trigger().box.max.x, 700, 8);
    EXPECT_NEAR(trigger().box.max.z, 950, 8);
    EXPECT_EQ(trigger().box.min.x, moved.min.x);
    expectToHoldTheGround(trigger().box);

    EXPECT_EQ(undoSteps(), 3);
    undo();
    EXPECT_EQ(trigger().box, moved);
    undo();
    EXPECT_EQ(trigger().box, drawn);
    undo();
    EXPECT_THAT(editor.world().triggers, IsEmpty());
}

TEST_F(TriggerAuthoring, InTheViewportATriggerIsDrawnResizedRaisedAndEntered) {
    editor.press(Qt::Key_N);
    editor.dragMouse(Qt::LeftButton, inView({550, 0, 200}), inView({750, 0, 400}));
    editor.settle();
    const Bounds drawn = trigger().box;
    EXPECT_NEAR(drawn.min.x, 550, 8);
    EXPECT_NEAR(drawn.max.z, 400, 8);
    expectToHoldTheGround(drawn);

    editor.dragMouse(Qt::LeftButton, inView({drawn.max.x, 0, drawn.centre().z}), inView({820, 0, 250}));
    const Bounds wider = trigger().box;
    EXPECT_NEAR(wider.max.x, 820, 8);
    EXPECT_EQ(wider.min.z, drawn.min.z);

    const Vec3 top{wider.centre().x, wider.max.y, wider.centre().z};
    editor.dragMouse(Qt::LeftButton, editor.pixelOf(top), editor.pixelOf(top + Vec3{0, 80, 0}));
    const Bounds taller = trigger().box;
    EXPECT_NEAR(taller.max.y, wider.max.y + 80, 10);
    EXPECT_EQ(taller.min, wider.min);

    QTest::mousePress(editor.view().surface(), Qt::LeftButton, {}, inView({620, 0, 260}));
    QTest::mouseMove(editor.view().surface(), inView({320, 0, 260}));
    EXPECT_NEAR(trigger().box.min.x, 250, 12);
    QTest::keyClick(editor.window.windowHandle(), Qt::Key_Escape);
    QTest::mouseRelease(editor.view().surface(), Qt::LeftButton, {}, inView({320, 0, 260}));
    EXPECT_EQ(trigger().box, taller);
    EXPECT_EQ(undoSteps(), 3);

    editor.pickUp(0);
    editor.dragTo(inView({650, 0, 300}));
    editor.drop();
    EXPECT_TRUE(isLit());
}

TEST_F(TriggerAuthoring, APlayerUnderATriggerIsPointedOutAndPutOnTheGround) {
    editor.press(Qt::Key_N);
    editor.dragOnMap({editor.onMap({460, 0, 440})});
    EXPECT_FALSE(isLit());
    EXPECT_THAT(editor.textOf("Summary of the selection"), HasSubstr("hero starts below the box, at a height of 0 m"));
    EditorDriver::click(editor.find<QPushButton>("Put the Player on the Ground"));
    EXPECT_TRUE(isLit());
    EXPECT_THAT(editor.textOf("Summary of the selection"), HasSubstr("Inside: hero."));
}

TEST_F(TriggerAuthoring, ARouteThatIsDrawnIntoATriggerEntersIt) {
    drawOnMap({650, 0, 150}, {850, 0, 350});
    editor.press(Qt::Key_R);
    editor.dragOnMap({editor.onMap({700, 0, 200})}, Qt::ShiftModifier);
    ASSERT_TRUE(editor.window.bench().prepareScenario());
    editor.preview().setPaused(false);
    editor.waitFor([&] { return editor.preview().hasEnded(); }, "the scenario");
    EXPECT_TRUE(isLit());
}

TEST_F(TriggerAuthoring, OfManyTriggersTheViewsGetThoseThatTheyLookAt) {
    editor.window.bench().edit("Fill", [](Design& design) {
        for (int row = 0; row < 100; ++row) {
            for (int column = 0; column < 100; ++column) {
                const Vec3 corner{10.0 * column, 0, 10.0 * row};
                design.world.triggers.push_back(
                    {"t" + std::to_string(100 * row + column), {corner, corner + Vec3{6, 400, 6}}});
            }
        }
        design.world.players[0].position = {13, 1, 903};
    });
    EXPECT_TRUE(isLit());
    EXPECT_THAT(labels(), Contains("t9001")) << "it has the hero inside";
    EXPECT_THAT(labels(), Not(Contains("t909")));
    EXPECT_LT(overlay().strokes.size(), 6000U);
    editor.map().frame({{50, 0, 50}, {140, 0, 140}});
    EXPECT_THAT(labels(), Contains("t909"));
    editor.dragOnMap({editor.onMap({93, 0, 93})});
    EXPECT_EQ(focus().item, (Item{ItemKind::trigger, 909}));
}

class ControlAmongObjects : public TriggerAuthoring {
protected:
    ControlAmongObjects() : TriggerAuthoring(groveWorld) {}
};

TEST_F(ControlAmongObjects, AClickTakesAnObjectInATriggerUnlessItIsOnTheOutline) {
    drawOnMap({330, 0, 50}, {500, 0, 250});
    editor.press(Qt::Key_Escape);
    editor.dragOnMap({editor.onMap({370, 0, 170})});
    EXPECT_EQ(focus().item, (Item{ItemKind::object, 1, 2}));
    editor.dragOnMap({editor.onMap({330, 0, 130})});
    EXPECT_EQ(focus().item, Item{ItemKind::trigger});
}

class ControlWithoutTerrain : public TriggerAuthoring {
protected:
    ControlWithoutTerrain()
        : TriggerAuthoring(R"(format: farfield-world/1
assets: [{name: temple, bytes: 1 MiB, size: 20}]
groupings:
  - name: land
    grid: {rows: {count: 10, size: 100}, columns: {count: 10, size: 100}}
    source: {kind: objects, objects: [{asset: temple, position: [250, 80, 250]}, {asset: temple, position: [390, 300, 250]}]}
    lods: [{}]
blueprints: [{name: walk, rings: [1]}]
players: [{name: hero, position: [750, 0, 750], blueprints: {land: walk}}]
)") {}
};

TEST_F(ControlWithoutTerrain, ATriggerReachesOverTheObjectsInIt) {
    drawOnMap({150, 0, 150}, {350, 0, 350});
    EXPECT_EQ(trigger().box.min.y, -2);
    EXPECT_EQ(trigger().box.max.y, 84);
}

class SideOnControl : public TriggerAuthoring {
protected:
    SideOnControl()
        : TriggerAuthoring(R"(format: farfield-world/1
groupings: [{name: land, grid: {axes: xy, rows: {count: 10, size: 100}, columns: {count: 10, size: 100}}, lods: [{}]}]
blueprints: [{name: walk, rings: [4], view: {}}]
players: [{name: hero, position: [450, 450, 30], blueprints: {land: walk}}]
)") {}
};

TEST_F(SideOnControl, ATriggerIsAsDeepAsThePlayerStandsAndNorthIsUp) {
    drawOnMap({650, 150, 0}, {850, 350, 0});
    editor.dragOnMap({editor.onMap({750, trigger().box.max.y, 0}), editor.onMap({750, 600, 0})});
    EXPECT_NEAR(trigger().box.max.y, 600, 8);
    dragHeroOnMap({750, 500, 0});
    EXPECT_TRUE(isLit());
    editor.dragOnMap({editor.onMap(arrowTip()), editor.onMap({750, 100, 0})}, Qt::ShiftModifier);
    EXPECT_EQ(hero().heading, 180);
}

class LayeredControl : public TriggerAuthoring {
protected:
    LayeredControl()
        : TriggerAuthoring(R"(format: farfield-world/1
groupings:
  - name: land
    grid: {axes: xyz, rows: {count: 6, size: 100}, columns: {count: 6, size: 100}, layers: {count: 3, size: 100}}
    lods: [{}]
blueprints: [{name: walk, rings: [2]}]
players: [{name: hero, position: [150, 150, 150], blueprints: {land: walk}}]
)") {}
};

TEST_F(LayeredControl, ATriggerFillsTheLayerAndIsPickedByItsBox) {
    drawOnMap({350, 0, 350}, {550, 0, 550});
    EXPECT_EQ(trigger().box.min.y, 100);
    EXPECT_EQ(trigger().box.max.y, 200);
    dragHeroOnMap({500, 0, 500});
    EXPECT_TRUE(isLit());
    const QPoint pixel = editor.pixelOf({370, 190, 370});
    editor.dragMouse(Qt::LeftButton, pixel, pixel);
    EXPECT_EQ(focus().item, Item{ItemKind::trigger});
}

} // namespace
} // namespace farfield::testing
