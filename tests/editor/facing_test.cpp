#include "editor/control_authoring.h"
#include "farfield/world/facing.h"
#include "panels/pattern_picture.h"

#include <QtTest/qtestmouse.h>

namespace farfield::testing {
namespace {

using Facing = ControlAuthoring;

TEST_F(Facing, APlayerIsTurnedInBothViewsAndItsConeFollowsTheEngine) {
    editor.clickInOutline({ItemKind::blueprint});
    editor.enter("view/cone", "click");
    editor.enter("view/angle", "60");
    editor.enter("view/behind", "0.25");
    auto& picture = editor.find<PatternPicture>("Pattern");
    const QImage image = picture.grab().toImage();
    EXPECT_EQ(image.pixelColor(picture.pixelOf(2, 0)), lodColour(1));
    EXPECT_EQ(image.pixelColor(picture.pixelOf(4, 1)), lodColour(2));
    EXPECT_EQ(image.pixelColor(picture.pixelOf(-1, 0)), lodColour(1));
    EXPECT_EQ(image.pixelColor(picture.pixelOf(-2, 0)), backdropColour());

    const auto hasConeEdge = [&](double heading) {
        editor.settle();
        return std::ranges::any_of(overlay().strokes, [heading](const Overlay::Stroke& stroke) {
            const auto isEdge = [heading](const Vec3& from, const Vec3& to) {
                return from.x == 450 && from.z == 450 &&
                       length(to - from - directionOf(heading, Axes::xz) * 450) < 0.01;
            };
            return isEdge(stroke.from, stroke.to) || isEdge(stroke.to, stroke.from);
        });
    };
    const auto turnOnMap = [&](double heading, Qt::KeyboardModifiers modifiers) {
        editor.moveOnMap(editor.onMap({50, 0, 50}));
        editor.dragOnMap(
            {editor.onMap(arrowTip()), editor.onMap(hero().position + directionOf(heading, Axes::xz) * 400)},
            modifiers);
    };
    EXPECT_TRUE(hasConeEdge(-30));
    const int steps = undoSteps();
    turnOnMap(94, Qt::ShiftModifier);
    EXPECT_EQ(hero().heading, 90);
    EXPECT_TRUE(hasConeEdge(60) && hasConeEdge(120));
    EXPECT_TRUE(editor.engine().cell(0, {5, 9}));
    EXPECT_FALSE(editor.engine().cell(0, {9, 5}));
    turnOnMap(100, {});
    EXPECT_NEAR(hero().heading, 100, 1);
    EXPECT_TRUE(hasConeEdge(60)) << "a small turn leaves the cone";

    editor.trigger("frame");
    editor.settle();
    QTest::mouseMove(editor.view().surface(), {20, 20});
    const Vec3 tip = arrowTip();
    editor.dragMouse(Qt::LeftButton, editor.pixelOf(tip), editor.pixelOf({350, tip.y, 350}));
    EXPECT_NEAR(hero().heading, 225, 2);
    EXPECT_EQ(hero().position, (Vec3{450, 0, 450}));
    EXPECT_EQ(undoSteps(), steps + 3);
    undo();
    EXPECT_NEAR(hero().heading, 100, 1);
}

TEST_F(Facing, AConeShrinksWithAScenariosRangeScale) {
    editor.window.bench().edit("Add", [](Design& design) {
        design.world.blueprints[0].view = ViewCone{60, 0.25};
        design.scenarios.push_back({"near.yaml", {.steps = {steps::SetRangeScale{0.5}, steps::Settle{}}}, {}});
    });
    editor.choose("The scenario that Play plays", "near");
    editor.trigger("step");
    editor.waitFor(
        [&] {
            return std::ranges::any_of(overlay().strokes, [](const Overlay::Stroke& stroke) {
                return length(stroke.to - stroke.from - directionOf(-30, Axes::xz) * 250) < 0.01 ||
                       length(stroke.from - stroke.to - directionOf(-30, Axes::xz) * 250) < 0.01;
            });
        },
        "a cone of two rings");
}

TEST_F(Facing, ThePictureOfAConeOverSpansHasTheBlocksThatTheEngineShows) {
    editor.window.bench().edit("Spans", [](Design& design) {
        design.world.groupings[0].lods[1].span = 2;
        design.world.blueprints[0].view = ViewCone{50, 0.25};
    });
    editor.clickInOutline({ItemKind::blueprint});
    editor.showPanel("inspector");
    auto& picture = editor.find<PatternPicture>("Pattern");
    const QImage image = picture.grab().toImage();
    for (const EndlessCell& cell : {EndlessCell{7, 5}, {9, 5}, {10, 6}, {4, 4}, {2, 5}, {5, 9}, {5, 1}, {9, 1}}) {
        const CellView* shown = editor.preview().snapshot()->states->find({0, cell});
        EXPECT_EQ(image.pixelColor(picture.pixelOf(cell.row - 5, cell.column - 5)),
                  shown != nullptr ? lodColour(shown->shownLod) : backdropColour())
            << cell.row << ", " << cell.column;
    }
}

} // namespace
} // namespace farfield::testing
