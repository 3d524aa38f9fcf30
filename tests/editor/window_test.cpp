#include "editor/editor_driver.h"
#include "farfield/terrain/pack.h"
#include "farfield/viewport/view_style.h"
#include "support/files.h"

#include <QScreen>
#include <QtCore/qtestsupport_core.h>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

/// Gentle, so that it is all the colour of grass, but for one snowy hill in the north-east.
double hills(double x, double z) {
    return 200 + 30 * std::sin(x / 300) * std::cos(z / 400) +
           900 * std::exp(-std::pow(std::hypot(x - 5300, z - 5300) / 500, 4));
}

Vec3 onHills(double x, double z) {
    return {x, hills(x, z), z};
}

bool isBackdrop(const QColor& colour) {
    return colour.value() < 70 && colour.blue() > colour.red();
}

class Window : public ::testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(writePack(rasterOf(321, 321, 20, [](int column, int row) { return hills(column * 20, row * 20); }),
                              false, folder / "hills.terrain"));
    }

    /// 16 by 16 cells of 400 m, with a player in the south-west.
    std::filesystem::path world(const std::string& rings = "[1, 3]") const {
        return folder.write("world.yaml", R"(format: farfield-world/1
budget: {loads: 16}
groupings:
  - name: land
    source: {kind: terrain, pack: hills.terrain}
    grid: {rows: {count: 16, size: 400}, columns: {count: 16, size: 400}}
    lods: [{resolution: 20, pool: {kind: distance, distance: 9}}, {resolution: 5}]
players: [{name: hero, position: [1400, 0, 1400], blueprints: {land: walk}}]
blueprints: [{name: walk, rings: )" + rings + "}]\n");
    }

    ScratchFolder folder;
};

TEST_F(Window, StreamsTheEnginesCellsAndThePixelsWhileAPlayerIsDragged) {
    EditorDriver editor(world());
    editor.settle();
    editor.turnWheel({100, 600}, -5);
    editor.settle();
    const Vec3 start = onHills(1400, 1400);
    const Vec3 goal = onHills(4600, 2200);
    const Vec3 besideGoal = onHills(4200, 1800);
    const QImage before = editor.view().grabFrame();
    EXPECT_FALSE(isBackdrop(before.pixelColor(editor.pixelOf(onHills(600, 600)))));
    EXPECT_TRUE(isBackdrop(before.pixelColor(editor.pixelOf(besideGoal))));

    editor.pickUp(0);
    for (int step = 1; step <= 8; ++step) {
        const Vec3 along = start + (goal - start) * (step / 8.0);
        editor.dragTo(editor.pixelOf(onHills(along.x, along.z)));
        editor.settle();
        const Vec3 position = editor.actorPosition(0);
        ASSERT_NEAR(position.y, hills(position.x, position.z), 2) << "on the surface";
        ASSERT_EQ(editor.engine().cell(0, editor.engine().grid(0).cellAt(position)).value_or(WorldCell{}).shownLod, 1)
            << "before the drop";
    }
    editor.drop();
    EXPECT_LT(length(editor.actorPosition(0) - goal), 30);

    ASSERT_EQ(editor.engine().cells().size(), 49U);
    for (const WorldCell& cell : editor.engine().cells()) {
        EXPECT_EQ(cell.shownLod, std::max(std::abs(cell.cell.row - 6), std::abs(cell.cell.column - 12)) <= 1 ? 1 : 2);
    }
    const QImage after = editor.view().grabFrame();
    const QColor near = after.pixelColor(editor.pixelOf(besideGoal));
    const QColor far = after.pixelColor(editor.pixelOf(onHills(5400, 1400)));
    EXPECT_TRUE(isBackdrop(after.pixelColor(editor.pixelOf(onHills(600, 600)))));
    EXPECT_GT(near.red() - near.blue(), far.red() - far.blue() + 20) << "LOD 1 is orange and LOD 2 blue";

    const std::vector<PooledSet> pooled = editor.engine().pooledSets();
    ASSERT_FALSE(pooled.empty());
    const Vec3 pooledPosition = editor.view().onSurface(editor.engine().grid(0).bounds(pooled.front().cell).centre() +
                                                        Vec3{0, hills(0, 0) - 50, 0});
    EXPECT_EQ(after.pixelColor(editor.pixelOf(pooledPosition)), lodColour(1)) << "a pooled set's mark";
    EXPECT_THAT(editor.textOf("Cells and sets"), HasSubstr("49 cells"));
    EXPECT_THAT(editor.textOf("Under the mouse"), HasSubstr("row 6, column 12"));
}

TEST_F(Window, ShowsNorthAtTheTopAndEastOnTheRight) {
    EditorDriver editor(world("[~, 16]"));
    editor.settle();
    editor.press(Qt::Key_T);
    editor.settle();
    const QImage frame = editor.view().grabFrame();
    const auto brightnessTowards = [&frame](int right, int down) {
        const QPoint offset = QPoint(right, down) * std::min(frame.width(), frame.height()) * 0.31;
        // The mean of a patch, since one pixel may lie on a cell's outline.
        const QImage patch = frame.copy(QRect(-5, -5, 11, 11).translated(frame.rect().center() + offset));
        return patch.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0).lightness();
    };
    EXPECT_GT(brightnessTowards(1, -1),
              60 + std::max({brightnessTowards(-1, -1), brightnessTowards(1, 1), brightnessTowards(-1, 1)}));
}

TEST_F(Window, ShowsNoCracksBetweenLods) {
    EditorDriver editor(folder.write("rough.yaml", R"(format: farfield-world/1
budget: {loads: 16}
groupings:
  - name: land
    source: {kind: noise, height: 300, feature_size: 500}
    grid: {rows: {count: 15, size: 300}, columns: {count: 15, size: 300}}
    lods: [{resolution: 32}, {resolution: 2}, {resolution: 7}]
players: [{name: hero, position: [2250, 0, 2250], blueprints: {land: walk}}]
blueprints: [{name: walk, rings: [1, 2, 7]}]
)"));
    editor.settle();
    for (int turn = 0; turn < 4; ++turn) {
        editor.dragMouse(Qt::RightButton, {100, 100}, {400, 100});
        editor.settle();
        const QImage frame = editor.view().grabFrame();
        const QPolygon inner({editor.pixelOf({900, 0, 900}), editor.pixelOf({3600, 0, 900}),
                              editor.pixelOf({3600, 0, 3600}), editor.pixelOf({900, 0, 3600})});
        const QRect pin = QRect(-40, -64, 80, 70).translated(editor.pinOf(0));
        int cracks = 0;
        for (int pixel = 0; pixel < frame.width() * frame.height(); ++pixel) {
            const QPoint at(pixel % frame.width(), pixel / frame.width());
            cracks += frame.pixelColor(at) == backdropColour() && inner.containsPoint(at, Qt::OddEvenFill) &&
                              !pin.contains(at)
                          ? 1
                          : 0;
        }
        EXPECT_EQ(cracks, 0);
    }
}

TEST_F(Window, DrawsFarRepeatsAsItDrawsNearOnes) {
    const auto frameAt = [this](const std::string& x) {
        EditorDriver editor(folder.write("far.yaml", R"(format: farfield-world/1
endless: [columns]
groupings: [{name: land, source: {kind: noise, height: 40}, grid: {rows: [100], columns: [100]}, lods: [{}]}]
blueprints: [{name: walk, rings: [0]}]
players: [{name: hero, blueprints: {land: walk}, position: [)" +
                                                         x + ", 0, 50]}]"));
        editor.settle();
        return editor.view().grabFrame();
    };
    const QImage near = frameAt("150.25");
    const QImage far = frameAt("100000050.25");
    int terrain = 0;
    int different = 0;
    for (int pixel = 0; pixel < near.width() * near.height(); ++pixel) {
        const QPoint at(pixel % near.width(), pixel / near.width());
        terrain += isBackdrop(far.pixelColor(at)) ? 0 : 1;
        different += std::abs(near.pixelColor(at).green() - far.pixelColor(at).green()) > 8 ? 1 : 0;
    }
    EXPECT_GT(terrain, 10'000);
    EXPECT_LT(different, 50);
}

TEST_F(Window, PutsAWorldOnTheScreenThatLoadsBeforeItsFirstFrame) {
    EditorDriver editor(folder.write("one.yaml", R"(format: farfield-world/1
groupings: [{name: land, grid: {rows: [100], columns: [100]}, lods: [{}]}]
regions: [{name: all, load_at_start: true, cells: [{grouping: land, rows: 1, columns: 1}]}]
)"));
    editor.settle();
    // From the screen, because grabFrame would draw again.
    const QPoint middle = editor.view().mapToGlobal(editor.pixelOf({50, 0, 50}));
    const auto isOrange = [&] {
        return editor.window.screen()->grabWindow(0).toImage().pixelColor(middle).red() > 150;
    };
    EXPECT_NO_THROW(editor.waitFor(isOrange, "the cell on the screen"));
}

TEST_F(Window, ScrollsWhileAPlayerIsHeldAtItsEdgeUntilTheGridEnds) {
    EditorDriver editor(world());
    editor.settle();
    editor.pickUp(0);
    editor.dragTo({editor.view().width() - 2, editor.view().height() / 2});
    editor.settle();
    editor.drop();
    EXPECT_EQ(editor.actorPosition(0).x, 17 * 400);
    EXPECT_TRUE(editor.view().rect().contains(editor.pixelOf(editor.actorPosition(0))));
}

TEST_F(Window, OpensAWorldWithAnUnknownKeyAndListsIt) {
    EditorDriver editor(world("[1, 3], cusion: 5"));
    editor.settle();
    EXPECT_EQ(editor.engine().statistics().shown, 49);
    EXPECT_THAT(editor.problems().at(0), HasSubstr("did you mean 'cushion'?"));
}

TEST_F(Window, PutsAPlayerBackOnEscape) {
    EditorDriver editor(world());
    editor.settle();
    const Vec3 start = editor.actorPosition(0);
    editor.pickUp(0);
    editor.dragTo(editor.pixelOf(onHills(2200, 2200)));
    EXPECT_NE(editor.actorPosition(0), start);
    editor.press(Qt::Key_Escape);
    editor.dragTo({10, 10});
    editor.drop();
    EXPECT_EQ(editor.actorPosition(0), start);
}

TEST_F(Window, PansWithTheGroundUnderTheMouse) {
    EditorDriver editor(world());
    editor.settle();
    const Vec3 grabbed = onHills(600, 700);
    const QPoint to = editor.pixelOf(grabbed) + QPoint(150, -90);
    editor.dragMouse(Qt::LeftButton, editor.pixelOf(grabbed), to);
    EXPECT_LE((editor.pixelOf(grabbed) - to).manhattanLength(), 2);
}

TEST_F(Window, DrawsNothingWhileIdle) {
    EditorDriver editor(world());
    editor.settle();
    const std::int64_t frames = editor.view().framesDrawn();
    QTest::qWait(1500); // past a sweep
    EXPECT_GT(frames, 0);
    EXPECT_EQ(editor.view().framesDrawn(), frames);
}

TEST_F(Window, ShowsAllButTheCellsThatADamagedTileFails) {
    flipByte(folder / "hills.terrain", 100);
    EditorDriver editor(world());
    editor.settle();
    const std::vector<std::string> problems = editor.problems();
    EXPECT_EQ(editor.engine().statistics().shown, 49 - 4);
    EXPECT_THAT(problems, ::testing::Contains(HasSubstr("failed to load")).Times(4));
    EXPECT_THAT(problems, ::testing::Contains(HasSubstr("drawn blurred")).Times(1));
    EXPECT_THAT(problems.at(0), HasSubstr("hills.terrain: tile 0, 0 of level 0 is damaged"));
}

TEST_F(Window, OpensAnotherWorldAndClosesDuringLoads) {
    for (int round = 1; round <= 4; ++round) {
        EditorDriver editor(sourceFolder() / "tests/worlds/hills/world.yaml");
        const auto loading = [&editor, round] {
            return editor.engine().statistics().loads >= std::int64_t{10} * round;
        };
        editor.waitFor(loading, "loads to start");
        EXPECT_GT(editor.engine().statistics().running, 0);
        ASSERT_TRUE(editor.window.files().openWorld(QString::fromStdString(world("[3, 16]").string())));
        editor.waitFor(loading, "loads to start");
        EXPECT_GT(editor.engine().statistics().running, 0);
    }
}

TEST_F(Window, DrawsAWorldTheSameWhenItIsOpenedAgain) {
    EditorDriver editor(world());
    editor.settle();
    const QImage first = editor.view().grabFrame();
    ASSERT_TRUE(editor.window.files().openSample());
    ASSERT_TRUE(editor.window.files().openWorld(QString::fromStdString(world().string())));
    editor.settle();
    const QImage again = editor.view().grabFrame();
    const QPoint pin = editor.pinOf(0) - QPoint(0, 12);
    EXPECT_EQ(again.pixelColor(pin), Qt::white);
    for (const QPoint& pixel : {editor.pixelOf(onHills(600, 600)), editor.pixelOf(onHills(1800, 1000)), QPoint(3, 3)}) {
        EXPECT_NEAR(again.pixelColor(pixel).green(), first.pixelColor(pixel).green(), 2);
    }
}

TEST_F(Window, IsSavedByTheProgramWithOrWithoutOpenGl) {
    world();
    const std::string editor = "'" FARFIELD_EDITOR_PROGRAM "' ";
    const Outcome saved = runIn(folder, editor + "world.yaml --screenshot shot.png");
    EXPECT_EQ(saved.status, 0) << saved.err;
    const QImage shot(QString::fromStdString((folder / "shot.png").string()));
    ASSERT_EQ(shot.size(), QSize(1600, 900));
    EXPECT_GT(shot.pixelColor(480, 420).green(), 90);

    const Outcome blind =
        runIn(folder, "env -u DISPLAY QT_QPA_PLATFORM=offscreen " + editor + "world.yaml --screenshot blind.png");
    EXPECT_EQ(blind.status, 0);
    EXPECT_THAT(blind.err, HasSubstr("no OpenGL"));

    const Outcome missing = runIn(folder, editor + "none.yaml --screenshot none.png");
    EXPECT_EQ(missing.status, 1);
    EXPECT_THAT(missing.err, HasSubstr("none.yaml: error: cannot read the file"));

    const Outcome unwritable =
        runIn(folder, "env -u DISPLAY QT_QPA_PLATFORM=offscreen " + editor + "world.yaml --screenshot none/shot.png");
    EXPECT_EQ(unwritable.status, 1);
    EXPECT_THAT(unwritable.err, HasSubstr("error: none/shot.png: "));
    const Outcome ontoWorld =
        runIn(folder, "env -u DISPLAY QT_QPA_PLATFORM=offscreen " + editor + "world.yaml --screenshot world.yaml");
    EXPECT_EQ(ontoWorld.status, 1);
    EXPECT_THAT(ontoWorld.err, HasSubstr("not a PNG picture"));
    EXPECT_EQ(runIn(folder, editor + "--frobnicate").status, 2);
}

} // namespace
} // namespace farfield::testing
