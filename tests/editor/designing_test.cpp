#include "editor/editor_driver.h"
#include "farfield/scenario/scenario_fields.h"
#include "panels/outline.h"
#include "support/files.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>
#include <QtTest/qtest_widgets.h>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* valley = R"(format: farfield-world/1
groupings:
  - name: land
    source: {kind: noise, height: 300}
    grid: {rows: {count: 12, size: 100}, columns: {count: 12, size: 100}}
    lods: [{resolution: 8, bytes: 4 MiB}, {resolution: 4, bytes: 1 MiB}, {resolution: 4, bytes: 1 MiB, span: 4}]
blueprints: [{name: walk, rings: [1, 2, 4]}]
regions:
  - {name: inn, cells: [{grouping: land, rows: 11, columns: 11}]}
  - {name: old-mill, cells: [{grouping: land, rows: 2, columns: 11}]}
  - {name: new-mill, cells: [{grouping: land, rows: 3, columns: 11}]}
players: [{name: hero, position: [350, 0, 350], blueprints: {land: walk}}]
)";

class Designing : public ::testing::Test {
protected:
    void SetUp() override { editor.settle(); }
    const Focus& focus() { return editor.window.bench().focus(); }
    QTreeWidget& outline() { return editor.find<QTreeWidget>("Outline"); }

    void typeName(const QString& name) {
        auto* field = outline().findChild<QLineEdit*>();
        ASSERT_TRUE(field != nullptr && field->hasFocus());
        QTest::keyClicks(field, name);
        QTest::keyClick(field, Qt::Key_Return);
        editor.settle();
    }

    std::vector<std::string> labels() {
        std::vector<std::string> texts;
        for (const Overlay::Marker& marker : editor.window.host().overlay().markers) {
            texts.push_back(marker.label.toStdString());
        }
        return texts;
    }

    ScratchFolder folder;
    EditorDriver editor{folder.write("game/world.yaml", valley)};
};

TEST_F(Designing, OneStrokePaintsWeightAtEveryLodWhateverIsSelected) {
    editor.clickInOutline({ItemKind::blueprint});
    editor.press(Qt::Key_X);
    editor.choose("What the brush paints", "Weight");
    editor.dragOnMap({editor.onMap(5, 5), editor.onMap(6, 6)});
    const std::vector<LodGroup>& lods = editor.world().groupings[0].lods;
    EXPECT_EQ(lods[0].overrides.at(0).bytes, 16U << 20);
    EXPECT_EQ(lods[1].overrides.at(0).bytes, 4U << 20);
    EXPECT_EQ(lods[2].overrides.at(0).bytes, 7U << 18) << "4 of the block's 16 cells are 4 times as heavy";
    EXPECT_EQ(editor.document().history().count(), 1);
    EXPECT_THAT(labels(), Contains("4× weight"));

    editor.dragOnMap({editor.onMap(5, 5), editor.onMap(6, 6)}, Qt::ShiftModifier);
    for (const LodGroup& lod : editor.world().groupings[0].lods) {
        EXPECT_TRUE(lod.overrides.empty());
    }
}

TEST_F(Designing, WeightLeavesACellsOtherFigures) {
    const Override slow{{{5, 5}, {5, 5}}, {}, {}, 7};
    editor.window.bench().edit("Set",
                               [&slow](Design& design) { design.world.groupings[0].lods[0].overrides = {slow}; });
    editor.press(Qt::Key_B);
    editor.choose("What the brush paints", "Weight");
    editor.dragOnMap({editor.onMap(5, 5)});
    EXPECT_EQ(editor.world().groupings[0].lods[0].overrides.at(0).chunks, 7);
    editor.dragOnMap({editor.onMap(5, 5)}, Qt::ShiftModifier);
    EXPECT_THAT(editor.world().groupings[0].lods[0].overrides, ElementsAre(slow));
}

TEST_F(Designing, AnEmptyGroupingIsPaintedAndThenGivenToThePlayers) {
    editor.trigger("add-empty-grouping");
    typeName("town");
    editor.dragOnMap({editor.onMap(4, 4), editor.onMap(4, 5)});
    EXPECT_THAT(editor.problems(), ElementsAre(HasSubstr("Nobody streams 'town'")));
    editor.showPanel("problems");
    EditorDriver::click(editor.find<QPushButton>("Let the players stream it"));
    EXPECT_THAT(editor.problems(), ::testing::IsEmpty());
    EXPECT_EQ(std::ranges::count(editor.engine().cells(), 1, &WorldCell::grouping), 2);

    editor.trigger("add-region");
    typeName("bay");
    EXPECT_EQ(editor.world().regions.back().name, "bay");
    EXPECT_EQ(editor.find<QComboBox>("What the brush paints").currentText(), "Region bay");
    editor.showPanel("inspector");
    EditorDriver::click(EditorDriver::find<QPushButton>(editor.find<QWidget>("inspector"), "Add"));
    EXPECT_EQ(editor.world().regions.back().cells.at(0).grouping, "town");
    editor.trigger("add-blueprint");
    typeName("wide");
    EXPECT_THAT(editor.textOf("Summary of the selection"), HasSubstr("on town"));
}

TEST_F(Designing, ABareNumberKeepsTheUnitThatWasShownAndMemoryOverTheBudgetIsMarked) {
    const auto isMarked = [this] {
        editor.settle();
        return editor.find<QWidget>("Share of the memory budget").property("over").toBool();
    };
    editor.enter("budget/memory", "512 MiB");
    editor.enter("budget/frame_time", "3 ms");
    EXPECT_FALSE(isMarked());
    editor.enter("budget/memory", "16");
    editor.enter("budget/frame_time", "2.5");
    EXPECT_EQ(editor.world().budget.memory, Bytes{16} << 20);
    EXPECT_EQ(editor.world().budget.frameTime, std::chrono::microseconds(2500));
    editor.waitFor(isMarked, "the red gauge");
}

TEST_F(Designing, ARouteGoesAtItsPlayersTopSpeedAndARidePutsTheToolDown) {
    editor.clickInOutline({ItemKind::player});
    editor.enter("top_speed", "42");
    editor.trigger("route");
    editor.dragOnMap({editor.onMap(8, 8)});
    const std::vector<Step>& steps = editor.document().design().scenarios.at(0).scenario.steps;
    const auto travel =
        std::ranges::find_if(steps, [](const Step& step) { return std::holds_alternative<steps::Travel>(step); });
    ASSERT_NE(travel, steps.end());
    EXPECT_EQ(std::get<steps::Travel>(*travel).speed, 42);
    editor.trigger("eye-level");
    EXPECT_EQ(focus().tool, Tool::select);

    editor.preview().setSpeed(50);
    ASSERT_TRUE(editor.window.files().openSample("runner"));
    EXPECT_EQ(editor.preview().speed(), 1);
}

TEST_F(Designing, ASearchClosesAgainWhatItOpened) {
    QTreeWidgetItem* land = editor.window.outline().rowOf({ItemKind::grouping});
    land->setExpanded(false);
    auto& search = editor.find<QLineEdit>("Search the outline");
    search.setText("LOD 2");
    editor.settle();
    EXPECT_TRUE(land->isExpanded());
    search.clear();
    editor.settle();
    EXPECT_FALSE(land->isExpanded());
}

TEST_F(Designing, SearchesTheOutlineAndEditsAndDeletesSeveralAtOnce) {
    editor.clickInOutline({ItemKind::region, 1}, true);
    editor.press(Qt::Key_F, Qt::ControlModifier);
    QTest::keyClicks(&editor.find<QLineEdit>("Search the outline"), "MILL");
    editor.settle();
    EXPECT_TRUE(editor.window.outline().rowOf({ItemKind::region, 0})->isHidden());
    for (const int region : {1, 2}) {
        const QRect row = outline().visualItemRect(editor.window.outline().rowOf({ItemKind::region, region}));
        QTest::mouseClick(outline().viewport(), Qt::LeftButton, region == 1 ? Qt::NoModifier : Qt::ControlModifier,
                          {90, row.center().y()});
    }
    editor.enter("priority", "3");
    const std::vector<Region> before = editor.world().regions;
    EXPECT_EQ(std::ranges::count(before, 3, &Region::priority), 2);

    editor.press(Qt::Key_Delete);
    EXPECT_EQ(editor.world().regions.size(), 1U);
    editor.press(Qt::Key_Z, Qt::ControlModifier);
    editor.settle();
    EXPECT_EQ(editor.world().regions, before);
    EXPECT_EQ(editor.window.bench().selection().size(), 2U);
    EXPECT_EQ(editor.window.outline().rowOf({ItemKind::region, 1})->checkState(0), Qt::Checked);
    EXPECT_TRUE(editor.engine().regionReady("old-mill"));

    editor.press(Qt::Key_D, Qt::ControlModifier);
    EXPECT_THAT(editor.window.bench().selection(), ElementsAre(Item{ItemKind::region, 2}, Item{ItemKind::region, 4}));
}

TEST_F(Designing, ThePaletteRunsACommandOrGoesToAnItem) {
    for (const char* typed : {"alone map", "old-m"}) {
        editor.onDialog([typed](QDialog& dialog) {
            auto& field = EditorDriver::find<QLineEdit>(dialog, "Command");
            QTest::keyClicks(&field, typed);
            QTest::keyClick(&field, Qt::Key_Return);
        });
        editor.press(Qt::Key_K, Qt::ControlModifier);
    }
    EXPECT_EQ(editor.window.views().mapPlace(), MapPlace::whole);
    EXPECT_EQ(focus().item, (Item{ItemKind::region, 1}));
}

TEST_F(Designing, WhatIsPlacedOnTheMapStandsOnTheGroundAndARouteHasALength) {
    const std::array<Vec3, 3> around{{{250, 0, 450}, {250, 0, 50}, {50, 0, 250}}};
    const Vec3 hill = std::ranges::max(around, {}, [this](const Vec3& at) { return editor.view().onSurface(at).y; });
    editor.press(Qt::Key_P);
    editor.dragOnMap({editor.onMap(3, 3)});
    editor.press(Qt::Key_R);
    editor.dragOnMap({editor.onMap(hill)});
    editor.settle();
    const RoutePlan route = routesOf(editor.world(), editor.document().design().scenarios.at(0).scenario).at(0);
    for (const Vec3& point : {route.start, route.waypoints.at(0).position}) {
        EXPECT_GT(point.y, 10);
        EXPECT_NEAR(point.y, editor.view().onSurface(point).y, 5);
    }
    EXPECT_THAT(editor.textOf("Hint"), ::testing::ContainsRegex("player: (19|2[0-9])[0-9] m in [678] s"));
}

TEST_F(Designing, NoKeyOfTheFileIsALabel) {
    editor.trigger("add-scenario");
    std::vector<Item> items{{}, {ItemKind::grouping}, {ItemKind::lod}, {ItemKind::blueprint}, {ItemKind::scenario}};
    for (const std::string_view step : fields::stepNames) {
        editor.trigger("add-step-" + QString::fromUtf8(step.data(), static_cast<qsizetype>(step.size())));
        items.push_back(focus().item);
    }
    QStringList texts;
    for (const Item& item : items) {
        editor.window.bench().select(item);
        editor.settle();
        texts << editor.window.outline().rowOf(item)->text(0);
        for (const QLabel* label : editor.find<QWidget>("inspector").findChildren<QLabel*>()) {
            texts << label->text();
        }
        for (const QComboBox* box : editor.window.findChildren<QComboBox*>()) {
            for (int index = 0; index < box->count(); ++index) {
                texts << box->itemText(index);
            }
        }
    }
    for (const QAction* action : editor.window.findChildren<QAction*>()) {
        texts << action->text();
    }
    const QStringList leaks = texts.filter(QRegularExpression(R"(_|\b(lru|hdd|sata-ssd|xz|chebyshev)\b)"));
    EXPECT_EQ(leaks.join('\n').toStdString(), "");
    EXPECT_THAT(texts, Contains("hero stops streaming land"));
}

TEST_F(Designing, SeesChangesAfterTheWorldsFolderIsReplaced) {
    for (const std::string name : {"branch", "later"}) {
        if (name == "branch") {
            std::filesystem::rename(folder / "game", folder / "old");
        }
        folder.write("game/world.yaml", valley + ("name: " + name + "\n"));
        editor.waitFor([&] { return editor.world().name == name; }, "the reload");
    }
}

TEST_F(Designing, DraggingASamplesPlayerNeedsNoSaving) {
    ASSERT_TRUE(editor.window.files().openSample("rally"));
    editor.settle();
    const Vec3 before = editor.world().players[0].position;
    editor.dragOnMap({editor.onMap(before) + QPoint(0, -25), editor.onMap(before) + QPoint(40, -25)});
    EXPECT_NE(editor.world().players[0].position, before);
    EXPECT_FALSE(editor.document().isModified());
    editor.trigger("add-player");
    EXPECT_TRUE(editor.document().isModified());
}

} // namespace
} // namespace farfield::testing
