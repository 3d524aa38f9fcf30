#include "common/qt_text.h"
#include "farfield/preview/labels.h"
#include "farfield/world/tables.h"
#include "tools/tool_host.h"
#include "trigger_shapes.h"

namespace farfield {

QString ToolHost::paintHint() const {
    const Focus& focus = bench_.focus();
    const QString grouping = toQt(focus.view.grouping);
    if (focus.tool == Tool::erase) {
        return bench_.paintTarget() ? tr("Erases in %1.").arg(grouping) : tr("Choose the region to erase from.");
    }
    const int span = bench_.paintedSpan();
    const QString what = focus.paint == Paint::weight
                             ? tr("Cells of %1 take this many times their memory, at all LODs.")
                         : focus.paint == Paint::content  ? tr("Paints the cells in which '%1' has something to load.")
                         : focus.paint == Paint::disabled ? tr("Takes cells out of %1.")
                         : focus.paint == Paint::figures  ? tr("Gives cells of %1 the figures in the inspector.")
                                                          : tr("Cells of %1 load with the region.");
    return what.arg(grouping) +
           (span > 1 ? tr(" A cell counts for its block of %1.").arg(toQt(spanLabel(*bench_.grid(), span))) : "") +
           tr(" Shift erases.");
}

QString ToolHost::routeHint() const {
    const std::optional<int> scenario = bench_.focus().scenario;
    QString summary;
    for (const RoutePlan& route : scenario ? routesOf(bench_.world(), bench_.design().scenarios[*scenario].scenario)
                                           : std::vector<RoutePlan>()) {
        if (bench_.actorNamed(route.name) == bench_.focus().item) {
            summary = tr("%1: %2. ").arg(toQt(route.name), toQt(route.summary()));
        }
    }
    return summary + tr("Click to add a waypoint, or Shift-click a teleport. Drag one to move it.");
}

QString ToolHost::hint() const {
    const Focus& focus = bench_.focus();
    if (focus.recording) {
        return tr("Recording: drag a player, and its way becomes a route.");
    }
    switch (focus.tool) {
    case Tool::brush:
    case Tool::box:
    case Tool::fill:
    case Tool::erase:
        return paintHint();
    case Tool::marquee:
        return tr("Drag to mark cells, and drag those to move their paint. Ctrl+C copies it.");
    case Tool::player:
    case Tool::keepAlive:
        return tr("Click where it is to stand.");
    case Tool::object:
        return hasAssets(bench_.world()) ? tr("Click where the object is to stand. Shift-click places several.")
                                         : tr("Click where a landmark is to stand. Its asset is made with it.");
    case Tool::trigger:
        return tr("Drag a rectangle. The trigger stands on the ground there.");
    case Tool::route:
        return routeHint();
    case Tool::select:
        break;
    }
    if (analysis_.heat() != Heat::none) {
        return tr("Click the heat map to read a place, and again to play it.");
    }
    if (focus.item.kind == ItemKind::object) {
        return bench_.world().groupings[focus.item.index].grid.axes == Axes::xy
                   ? tr("Drag the object to move it.")
                   : tr("Drag the object to move it, and the handle on its ring to turn it; with Shift, in steps of "
                        "15°.");
    }
    if (focus.item.kind == ItemKind::trigger) {
        return tr("Drag the trigger to move it, and a handle to resize it. Drag a player inside to light it up.");
    }
    if (!focus.asset.empty()) {
        return tr("The violet cells need %1. Escape clears them.").arg(toQt(focus.asset));
    }
    if (focus.guides.triggers && bench_.world().triggers.size() > maxDrawnTriggers) {
        return tr("Each view draws the %1 triggers nearest to its middle. Drag a player to stream the world.")
            .arg(maxDrawnTriggers);
    }
    const bool layered = bench_.grid() != nullptr && bench_.grid()->dimensions() == 3;
    if (!layered && !bench_.preview().camera() && focus.item.kind == ItemKind::player) {
        return tr("Drag a player to stream the world, and the tip of its arrow to turn it. Click a cell to ask why.");
    }
    if (!layered && !bench_.preview().camera() && hasSource(bench_.world(), SourceKind::objects)) {
        return tr("Drag a player to stream the world. Click a cell or an object to ask why. Right-drag orbits.");
    }
    return bench_.preview().camera() ? tr("The camera is a player. Hold the right button and fly with W A S D Q E.")
           : layered
               ? tr("Drag a player to stream the world; with Shift it moves up and down. Click a cell to ask why.")
               : tr("Drag a player to stream the world. Click a cell to ask why. Right-drag orbits.");
}

} // namespace farfield
