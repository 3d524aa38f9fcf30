#pragma once

#include "editor/editor_driver.h"
#include "panels/outline.h"
#include "support/files.h"

#include <QTreeWidget>
#include <gmock/gmock.h>

namespace farfield::testing {

inline constexpr const char* hillsWorld = R"(format: farfield-world/1
origin: [0, 300, 0]
budget: {loads: 64}
groupings:
  - name: land
    grid: &grid {rows: {count: 10, size: 100}, columns: {count: 10, size: 100}}
    source: {kind: noise, height: 60}
    lods: [{resolution: 8}, {resolution: 4}]
  - {name: rooms, grid: *grid, lods: [{}]}
blueprints: [{name: walk, rings: [2, 4]}, {name: indoors, rings: [0]}]
regions: [{name: inn, cells: [{grouping: rooms, rows: 9, columns: 9}]}]
players: [{name: hero, position: [450, 0, 450], blueprints: {land: walk}}]
)";

class ControlAuthoring : public ::testing::Test {
protected:
    explicit ControlAuthoring(const std::string& world = hillsWorld) : editor(folder.write("world.yaml", world)) {
        editor.settle();
    }

    const Focus& focus() { return editor.window.bench().focus(); }
    const Player& hero() { return editor.world().players.at(0); }
    const Overlay& overlay() { return editor.window.host().overlay(); }
    int undoSteps() { return editor.document().history().index(); }
    void undo() { editor.press(Qt::Key_Z, Qt::ControlModifier); }

    QString rowText(const Item& item, int column) {
        editor.settle();
        return editor.window.outline().rowOf(item)->text(column);
    }

    Vec3 arrowTip() {
        const auto found = std::ranges::find(overlay().markers, Mark::waypoint, &Overlay::Marker::mark);
        return found != overlay().markers.end() ? found->point : throw std::runtime_error("there is no arrow");
    }

    ScratchFolder folder;
    EditorDriver editor;
};

} // namespace farfield::testing
