#include "actions.h"
#include "app/main_window.h"
#include "common/qt_text.h"
#include "farfield/viewport/native_widgets.h"
#include "style/controls.h"

#include <QActionGroup>
#include <QSettings>

namespace farfield {
namespace {

/// The name of the selected player or keep-alive, or else of the first player. Empty if there is none.
std::string chosenActor(Workbench& bench) {
    const Item& item = bench.focus().item;
    const Item actor =
        item.kind == ItemKind::player || item.kind == ItemKind::keepAlive ? item : Item{ItemKind::player};
    const std::string name = exists(bench.design(), actor) ? nameOf(bench.design(), actor) : "";
    // A scenario or a recording may have players of its own.
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench.preview().snapshot();
    return snapshot == nullptr || snapshot->actors.empty() || snapshot->findActor(name) != nullptr
               ? name
               : snapshot->actors.front().name;
}

/// It lists the players of the run, and so also those that a scenario or a recording has brought in.
void addRiderChooser(MainWindow& window, QToolBar& hintBar) {
    Viewport& view = window.viewport();
    QComboBox* chooser = addChooser(hintBar, QObject::tr("Riding with"), QObject::tr("The player to ride along with"));
    QAction* action = hintBar.actions().back();
    const auto display = [&window, &view, chooser, action] {
        const std::shared_ptr<const PreviewSnapshot> snapshot =
            view.camera().atEyeLevel ? window.host().snapshot() : nullptr;
        action->setVisible(snapshot != nullptr);
        if (snapshot != nullptr && !chooser->view()->isVisible()) {
            QStringList names;
            for (const Actor& actor : snapshot->actors) {
                if (!actor.keepAlive && !actor.isCamera) {
                    names << toQt(actor.name);
                }
            }
            setChoices(*chooser, names, static_cast<int>(names.indexOf(toQt(view.followed()))));
        }
    };
    QObject::connect(&view, &Viewport::frameEnded, chooser, display);
    QObject::connect(chooser, &QComboBox::textActivated, &view,
                     [&view](const QString& name) { view.standAt(name.toStdString()); });
    display();
}

void addMapCommands(ViewArea& views, QMenu& menu, QToolBar& toolBar) {
    const std::array<ActionSpec, 3> specs{{{"map-corner", QObject::tr("Map in the &Corner"), Qt::ALT | Qt::Key_1},
                                           {"map-beside", QObject::tr("Map &Beside the Viewport"), Qt::ALT | Qt::Key_2},
                                           {"map-whole", QObject::tr("Map &Alone"), Qt::ALT | Qt::Key_3}}};
    auto* group = new QActionGroup(&views);
    for (const ActionSpec& spec : specs) {
        const auto place = static_cast<MapPlace>(&spec - specs.data());
        toolBar.addAction(group->addAction(addToggle(menu, spec, [&views, place] { views.placeMap(place); })));
    }
    group->actions().front()->setEnabled(nativeWidgetsWork());
    const auto display = [&views, group] { group->actions()[static_cast<int>(views.mapPlace())]->setChecked(true); };
    QObject::connect(&views, &ViewArea::mapPlaced, group, display);
    display();
    menu.addSeparator();
    toolBar.addSeparator();
}

void addEyeLevelCommand(MainWindow& window, QMenu& menu, QToolBar& toolBar) {
    Viewport& view = window.viewport();
    Workbench& bench = window.bench();
    QAction* action =
        addToggle(menu,
                  {"eye-level", QObject::tr("Ri&de Along"), Qt::Key_I,
                   QObject::tr("Ride along: see what the selected player sees, also while a route plays")},
                  [&](bool on) {
                      if (const std::string actor = on ? chosenActor(bench) : ""; !actor.empty()) {
                          bench.changeFocus([](Focus& focus) { focus.tool = Tool::select; }); // a drag looks around
                          view.standAt(actor);
                      } else {
                          view.leaveEyeLevel();
                      }
                      emit view.followedChanged();
                  });
    toolBar.addAction(action);
    QObject::connect(&view, &Viewport::followedChanged, action,
                     [&view, action] { action->setChecked(view.camera().atEyeLevel); });
    // Escape goes back too.
    QObject::connect(window.findChild<QAction*>("deselect"), &QAction::triggered, &view, &Viewport::leaveEyeLevel);
    QObject::connect(&window.host(), &ToolHost::rideAsked, &view, &Viewport::standAt);
    QObject::connect(&view, &Viewport::followedChanged, &view, [&window] {
        if (window.viewport().camera().atEyeLevel && window.views().mapPlace() == MapPlace::whole) {
            window.views().placeMap(MapPlace::corner);
        }
    });
    QObject::connect(&bench, &Workbench::focusChanged, action, [&, selected = Item{}]() mutable {
        const Item& item = bench.focus().item;
        if (std::exchange(selected, item) != item && view.camera().atEyeLevel && item.kind == ItemKind::player) {
            view.standAt(chosenActor(bench));
        }
    });
}

void addCameraCommands(MainWindow& window, QMenu& menu, QToolBar& toolBar) {
    Viewport& view = window.viewport();
    Workbench& bench = window.bench();
    toolBar.addAction(addCommand(menu,
                                 {"frame", QObject::tr("&Frame"), Qt::Key_F,
                                  QObject::tr("Fit all that is loaded in the viewport, and the grid in the map")},
                                 [&] {
                                     view.follow({});
                                     view.frameAll();
                                     window.map().reset();
                                 }));
    toolBar.addAction(addCommand(menu,
                                 {"top", QObject::tr("&Top View"), Qt::Key_T,
                                  QObject::tr("Look straight down with north at the top, or back from the south")},
                                 [&view] {
                                     view.resetDirection(view.camera().forward().y > -0.999);
                                     if (view.followed().empty()) {
                                         view.frameAll();
                                     }
                                 }));
    QAction* follow = addToggle(menu,
                                {"follow", QObject::tr("Follo&w a Player"), Qt::Key_H,
                                 QObject::tr("Keep the selected player, or the first, in the middle")},
                                [&](bool on) {
                                    view.follow(on ? chosenActor(bench) : "");
                                    emit view.followedChanged();
                                });
    QObject::connect(&view, &Viewport::followedChanged, follow,
                     [&view, follow] { follow->setChecked(!view.followed().empty()); });
    toolBar.addAction(follow);
    addEyeLevelCommand(window, menu, toolBar);
}

} // namespace

void addViewCommands(MainWindow& window, QMenu& menu, QToolBar& toolBar, QToolBar& hintBar) {
    Workbench& bench = window.bench();
    addMapCommands(window.views(), menu, toolBar);
    addCameraCommands(window, menu, toolBar);
    addRiderChooser(window, hintBar);
    QComboBox* colourBy = addChooser(toolBar, QObject::tr("Colour"), QObject::tr("What the cells are coloured by"));
    colourBy->addItems({QObject::tr("By LOD"), QObject::tr("By state"), QObject::tr("By users"),
                        QObject::tr("By memory"), QObject::tr("By grouping"), QObject::tr("No colours")});
    const auto setColours = [&bench](int index) {
        bench.changeFocus([index](Focus& focus) { focus.view.colourBy = static_cast<ColourBy>(index); });
    };
    QObject::connect(colourBy, &QComboBox::activated, &bench, setColours);
    QObject::connect(&bench, &Workbench::focusChanged, colourBy,
                     [&bench, colourBy] { colourBy->setCurrentIndex(static_cast<int>(bench.focus().view.colourBy)); });
    toolBar.addSeparator();
    menu.addSeparator();
    addCommand(menu, {"next-colours", QObject::tr("Next Co&lours"), Qt::Key_L},
               [=] { setColours((colourBy->currentIndex() + 1) % colourBy->count()); });

    const auto addSwitch = [&](const ActionSpec& spec, auto flag) {
        addToggle(menu, spec, [&bench, flag](bool on) {
            bench.changeFocus([&](Focus& focus) { flag(focus) = on; });
        })->setChecked(true);
    };
    addSwitch({"show-outlines", QObject::tr("Cell and Block &Outlines"), Qt::Key_O},
              [](Focus& focus) -> bool& { return focus.view.outlines; });
    addSwitch({"show-marks", QObject::tr("&Marks and Ghosts"), Qt::Key_M},
              [](Focus& focus) -> bool& { return focus.view.marks; });
    addSwitch({"show-patterns", QObject::tr("&Patterns, Cones, Key Cells and Cushions")},
              [](Focus& focus) -> bool& { return focus.guides.patterns; });
    addSwitch({"show-reach", QObject::tr("Pools' R&each")},
              [](Focus& focus) -> bool& { return focus.guides.poolReach; });
    addSwitch({"show-boxes", QObject::tr("&Keep-alives' Boxes")},
              [](Focus& focus) -> bool& { return focus.guides.keepBoxes; });
    addSwitch({"show-regions", QObject::tr("Loaded &Regions")},
              [](Focus& focus) -> bool& { return focus.guides.regions; });
    addSwitch({"show-weight", QObject::tr("&Heavy Cells")}, [](Focus& focus) -> bool& { return focus.guides.weight; });
    addSwitch({"show-triggers", QObject::tr("Tri&ggers")}, [](Focus& focus) -> bool& { return focus.guides.triggers; });
    menu.addSeparator();
    addToggle(menu, {"light", QObject::tr("L&ight Palette")}, [](bool light) {
        applyTheme(light ? Theme::light : Theme::dark);
        QSettings().setValue("light", light);
    })->setChecked(currentTheme() == Theme::light);
}

} // namespace farfield
