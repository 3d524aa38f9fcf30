#include "common/qt_text.h"
#include "farfield/preview/labels.h"
#include "farfield/world/tables.h"
#include "tools/tool_host.h"
#include "trigger_shapes.h"

namespace farfield {

QString ToolHost::hint() const {
    const Focus& focus = bench_.focus();
    const std::optional<PaintTarget> target = bench_.paintTarget();
    const QString what =
        !target                                   ? tr("a new region at LOD %1").arg(focus.lod)
        : target->item.kind == ItemKind::grouping ? tr("disabled cells of %1").arg(toQt(focus.view.grouping))
        : target->item.kind == ItemKind::lod
            ? tr("heavy cells of %1").arg(toQt(describe(bench_.design(), target->item)))
            : tr("%1 at LOD %2").arg(toQt(describe(bench_.design(), target->item)), QString::number(focus.lod));
    if (focus.recording) {
        return tr("Recording: drag a player, and its way becomes a route.");
    }
    switch (focus.tool) {
    case Tool::brush:
    case Tool::box:
    case Tool::fill:
        if (const int span = bench_.paintedSpan(); span > 1) {
            return tr("Paints %1. A cell counts for its whole block of %2. Shift erases.")
                .arg(what, toQt(spanLabel(*bench_.grid(), span)));
        }
        return tr("Paints %1. Shift erases. The outline's selection decides what is painted.").arg(what);
    case Tool::erase:
        return target ? tr("Erases %1.")
                            .arg(target->item.kind == ItemKind::region ? toQt(describe(bench_.design(), target->item))
                                                                       : what)
                      : tr("Select a region, a grouping or a LOD group to erase from.");
    case Tool::marquee:
        return tr("Drag to mark cells; drag those to move what is painted there. Ctrl+C copies, and Ctrl+V pastes at "
                  "the mouse.");
    case Tool::player:
    case Tool::keepAlive:
        return tr("Click where it is to stand.");
    case Tool::object:
        return hasAssets(bench_.world()) ? tr("Click where the object is to stand. Shift-click places several.")
                                         : tr("Click where a landmark is to stand. Its asset is made with it.");
    case Tool::trigger:
        return tr("Drag a rectangle. The trigger stands on the ground there.");
    case Tool::route:
        return tr(
            "Click to add a waypoint to the selected player's route; Shift-click for a teleport. Drag one to move it.");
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
    if (!layered && !bench_.preview().camera() &&
        std::ranges::any_of(bench_.world().groupings,
                            [](const Grouping& grouping) { return grouping.source.kind == SourceKind::objects; })) {
        return tr("Drag a player to stream the world. Click a cell or an object to ask why. Right-drag orbits.");
    }
    return bench_.preview().camera() ? tr("The camera is a player. Hold the right button and fly with W A S D Q E.")
           : layered
               ? tr("Drag a player to stream the world; with Shift it moves up and down. Click a cell to ask why.")
               : tr("Drag a player to stream the world. Click a cell to ask why. Right-drag orbits.");
}

} // namespace farfield
