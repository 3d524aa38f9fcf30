#include "editor/control_authoring.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QtTest/qtest_widgets.h>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;

class ControlForms : public ControlAuthoring {
protected:
    /// Ends the renaming that follows adding an item.
    void typeName(const QString& name) {
        auto& field = EditorDriver::find<QLineEdit>(editor.find<QTreeWidget>("Outline"), "");
        EditorDriver::type(field, name);
        QTest::keyClick(&field, Qt::Key_Return);
        editor.settle();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
};

TEST_F(ControlForms, SwitchesAndProfilesAreItemsLikeTheOthers) {
    const World before = editor.world();
    editor.trigger("add-switch");
    typeName("quest");
    editor.enter("values/1/value", "ruined");
    const Item rooms{ItemKind::grouping, 1};
    editor.clickInOutline(rooms);
    editor.enter("when/quest/ruined", "click");
    EXPECT_EQ(rowText(rooms, 0), "rooms (off)");
    EXPECT_EQ(rowText({ItemKind::worldSwitch}, 1), "before");
    ASSERT_TRUE(editor.preview().setSwitch("quest", "ruined"));
    EXPECT_EQ(rowText(rooms, 0), "rooms");

    editor.trigger("add-profile");
    typeName("console");
    editor.press(Qt::Key_D, Qt::ControlModifier);
    EXPECT_EQ(rowText({ItemKind::profile, 1}, 0), "console-2");
    editor.clickInOutline({ItemKind::worldSwitch});
    editor.answer("Delete");
    editor.press(Qt::Key_Delete);
    EXPECT_THAT(editor.lastQuestion, HasSubstr("Switch 'quest' is used by"));
    EXPECT_THAT(editor.world().groupings[1].when, IsEmpty());
    while (undoSteps() > 0) {
        undo();
    }
    EXPECT_EQ(editor.world(), before);
}

TEST_F(ControlForms, AProblemLeadsToItsTrigger) {
    editor.trigger("add-trigger");
    editor.enter("load/inn", "click");
    editor.enter("box/min/x", "5000");
    editor.clickInOutline({ItemKind::player});
    editor.showPanel("problems");
    ASSERT_EQ(editor.problems().size(), 1U);
    auto& list = editor.find<QTreeWidget>("Problems");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(list.model()->index(0, 0)).center());
    EXPECT_EQ(focus().item, Item{ItemKind::trigger});
}

TEST_F(ControlForms, EveryKeyIsSetInTheInspectorAndSaved) {
    const auto fill = [&](std::initializer_list<std::pair<const char*, const char*>> fields) {
        for (const auto& [id, text] : fields) {
            editor.enter(id, text);
        }
    };
    fill({{"budget/memory", "64 MiB"}, {"budget/hard", ""}, {"budget/releases", "4"}, {"budget/frame_time", "2 ms"}});
    editor.clickInOutline({ItemKind::grouping, 1});
    fill({{"priority", "-1"}, {"after/land", ""}, {"fallback", ""}});
    editor.window.bench().select({ItemKind::lod, 1, 0});
    fill({{"attach_time", "1.5 ms"}, {"detach_time", "0.2 ms"}});
    editor.clickInOutline({ItemKind::player});
    fill({{"heading", "90"}, {"top_speed", "12"}, {"priority", "3"}});
    editor.trigger("add-profile");
    typeName("console");
    fill({{"budget/memory", "32 MiB"}, {"storage/own_device", ""}, {"storage/preset", "hdd"}, {"tick", "33 ms"}});
    fill({{"range_scale", "0.75"}});
    editor.trigger("add-switch");
    typeName("quest");
    fill({{"start", "after"}});
    editor.trigger("add-trigger");
    fill({{"players/hero", ""}, {"preload/inn", ""}, {"blueprints/land", "(none)"}});
    editor.trigger("add-scenario");
    editor.trigger("add-step-set_switch");
    fill({{"to", "before"}});
    editor.trigger("add-step-preload_region");
    editor.trigger("add-step-turn");
    fill({{"heading", "180"}});
    EXPECT_EQ(EditorDriver::find<QComboBox>(editor.find<QWidget>("inspector"), "name").currentText(), "hero");
    editor.trigger("add-step-set_budget");
    fill({{"memory", "16 MiB"}});
    editor.trigger("add-step-set_range_scale");
    fill({{"scale", "0.5"}});
    editor.press(Qt::Key_S, Qt::ControlModifier);

    const std::string world = readFile(folder / "world.yaml");
    for (const char* key : {"hard: true", "releases: 4", "frame_time: 2 ms", "priority: -1", "after: [land]",
                            "fallback: true", "attach_time: 1.5 ms", "detach_time: ", "heading: 90", "top_speed: 12",
                            "priority: 3", "memory: 32 MiB", "storage: hdd", "tick: 33 ms", "range_scale: 0.75",
                            "start: after", "players: [hero]", "preload: [inn]", "land: ~"}) {
        EXPECT_THAT(world, HasSubstr(key));
    }
    const std::string scenario = readFile(folder / "scenario.yaml");
    for (const char* key : {"to: before", "preload_region: inn", "heading: 180", "16 MiB", "set_range_scale: 0.5"}) {
        EXPECT_THAT(scenario, HasSubstr(key));
    }
    const Outcome run = runIn(folder, "'" FARFIELD_PROGRAM "' simulate world.yaml scenario.yaml --profile console");
    EXPECT_EQ(run.status, 0) << run.err;
}

TEST_F(ControlForms, ARegionIsPreloadedFromItsInspector) {
    editor.clickInOutline({ItemKind::region});
    editor.showPanel("inspector");
    EditorDriver::click(editor.find<QCheckBox>("Preloaded in the preview"));
    editor.settle();
    EXPECT_EQ(editor.engine().preloadedSets().size(), 1U);
    EditorDriver::click(editor.find<QCheckBox>("Loaded in the preview"));
    editor.settle();
    EXPECT_TRUE(editor.engine().regionReady("inn"));
    EXPECT_FALSE(editor.find<QCheckBox>("Preloaded in the preview").isChecked());
}

TEST_F(ControlForms, ProblemsCallFieldsWhatTheInspectorDoes) {
    editor.window.bench().edit("Break", [](Design& design) {
        design.world.budget.hard = true;
        design.world.groupings[1].lods[0].pool.kind = PoolKind::distance;
    });
    EXPECT_THAT(editor.problems(),
                ::testing::UnorderedElementsAre(HasSubstr("needs 'Memory'"), HasSubstr("needs 'Keeps within'")));
}

TEST_F(ControlForms, ASelectionIsDuplicatedInOneStepAndItsCopiesAreSelected) {
    editor.window.bench().select({ItemKind::blueprint, 0}, {{ItemKind::blueprint, 1}, {ItemKind::player, 0}});
    editor.trigger("duplicate");
    EXPECT_THAT(editor.window.bench().selection(),
                ::testing::UnorderedElementsAre(Item{ItemKind::blueprint, 1}, Item{ItemKind::blueprint, 3},
                                                Item{ItemKind::player, 1}));
    EXPECT_EQ(rowText({ItemKind::blueprint, 3}, 0), "indoors-2");
    EXPECT_EQ(undoSteps(), 1);
}

} // namespace
} // namespace farfield::testing
