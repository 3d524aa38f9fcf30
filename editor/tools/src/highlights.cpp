#include "highlights.h"

#include "common/qt_text.h"
#include "farfield/preview/asset_usage.h"
#include "farfield/world/text.h"
#include "gestures.h"
#include "guides.h"
#include "tools/tool_host.h"

namespace farfield {
namespace {

void addPainted(const GridPen& pen, const Workbench& bench, PaintTarget target,
                const std::optional<EndlessCell>& hovered) {
    const bool isRegion = target.item.kind == ItemKind::region;
    const int lods = static_cast<int>(bench.world().groupings[target.grouping].lods.size());
    std::vector<CellBlock> all;
    for (target.lod = isRegion ? lods : target.lod; target.lod >= 1; target.lod = isRegion ? target.lod - 1 : 0) {
        const CellSet cells = paintedCells(bench.world(), target);
        std::vector<CellBlock> blocks = cells.boxes();
        // Grid cells show again in the repeat that the mouse is in.
        if (!isRegion && hovered && bench.grid()->isRepeat(*hovered) &&
            !bench.grid()->clip({*hovered, *hovered}).empty()) {
            const CellSet again = cells.movedBy(bench.grid()->repeatOffset(*hovered));
            blocks.insert(blocks.end(), again.boxes().begin(), again.boxes().end());
        }
        pen.fill(blocks,
                 withAlpha(target.item.kind == ItemKind::grouping ? QColor(0xFF, 0x5C, 0x5C) : lodColour(target.lod),
                           isRegion ? 110 : 70));
        all.insert(all.end(), blocks.begin(), blocks.end());
    }
    pen.outline(CellSet(all).boxes(), {accentColour().rgb(), 2});
}

void addRoutes(const GridPen& pen, const Workbench& bench, int scenario) {
    const Item& selected = bench.focus().item;
    const std::vector<RoutePlan> routes = routesOf(bench.world(), bench.design().scenarios[scenario].scenario);
    for (const RoutePlan& route : routes) {
        const bool ofSelected = bench.actorNamed(route.name) == selected;
        Vec3 from = route.start;
        std::optional<double> lastSpeed;
        for (const Waypoint& waypoint : route.waypoints) {
            const bool isHighlighted = ofSelected || selected == Item{ItemKind::step, scenario, waypoint.step};
            const QColor colour = isHighlighted ? accentColour() : QColor(225, 232, 245);
            if (isHighlighted || routes.size() <= 24) {
                pen.line(from, waypoint.position, {qRgba(20, 24, 31, waypoint.speed ? 150 : 0), 4});
                pen.line(from, waypoint.position, {colour.rgb(), 1.8F, !waypoint.speed});
                pen.marker(waypoint.position, waypoint.speed ? Mark::waypoint : Mark::teleport, {}, colour);
            }
            if (isHighlighted && waypoint.speed && waypoint.speed != lastSpeed) {
                pen.marker((from + waypoint.position) * 0.5, std::nullopt, toQt(text::join(*waypoint.speed, " m/s")),
                           {});
            }
            lastSpeed = waypoint.speed;
            from = waypoint.position;
        }
    }
}

void addCellsOfAsset(Overlay& overlay, const AssetUsage& usage, const Focus& focus) {
    const SceneData& scene = *usage.snapshot().scene;
    const Visibility visibility(scene, focus.view);
    const std::optional<int> asset = usage.catalog()->find(focus.asset);
    std::map<int, std::vector<CellBlock>> blocks;
    for (const CellAddress& address : asset ? usage.cellsOf(*asset) : std::vector<CellAddress>()) {
        if (visibility.shows(address)) {
            blocks[address.grouping].push_back({address.cell, address.cell});
        }
    }
    for (const auto& [grouping, list] : blocks) {
        const GridPen pen(overlay, scene.grids[grouping], focus.view.layer);
        const CellSet cells(list);
        pen.fill(cells.boxes(), withAlpha(assetColour(), 60));
        pen.outline(cells.boxes(), {assetColour().lighter(115).rgb(), 2.5F});
    }
}

} // namespace

void addHighlights(Overlay& overlay, const Workbench& bench, const std::optional<EndlessCell>& hovered) {
    const Focus& focus = bench.focus();
    if (bench.grid() == nullptr) {
        return;
    }
    const GridPen pen(overlay, *bench.grid(), focus.view.layer);
    if (const std::optional<PaintTarget> target = bench.paintTarget()) {
        addPainted(pen, bench, *target, hovered);
    }
    if (const AssetUsage* usage = focus.asset.empty() ? nullptr : bench.assetUsage()) {
        addCellsOfAsset(overlay, *usage, focus);
    }
    if (focus.scenario) {
        addRoutes(pen, bench, *focus.scenario);
    }
    if (focus.item.kind == ItemKind::keepAlive) {
        for (const BoxHandle& handle : handlesOf(bench.world(), bench.world().keepAlives[focus.item.index])) {
            overlay.markers.push_back(
                {handle.point, Mark::handle, {}, {.colour = accentColour().rgb(), .onGround = handle.onGround}});
        }
    }
    pen.fill(focus.marquee.boxes(), QColor(255, 255, 255, 36));
    pen.outline(focus.marquee.boxes(), {qRgb(255, 255, 255), 1.8F, true});
    if (const std::optional<Grid> grid =
            focus.cell ? gridOf(bench.world(), bench.world().groupings[focus.cell->grouping].grid) : std::nullopt;
        grid && focus.cell) {
        const GridPen own(overlay, *grid, focus.cell->cell.layer);
        if (!focus.object) { // an object's cell is drawn more quietly than the object
            own.fill({{focus.cell->cell, focus.cell->cell}}, withAlpha(accentColour(), 60));
        }
        own.box(grid->bounds(focus.cell->cell),
                {accentColour().rgb(), focus.object ? 1.3F : 2.5F, focus.object.has_value()});
    }
    if (hovered && focus.tool != Tool::object) {
        const bool brushes = focus.tool == Tool::brush || focus.tool == Tool::erase;
        pen.outline({brushes ? brushAt(focus, *hovered) : CellBlock{*hovered, *hovered}},
                    {qRgba(255, 255, 255, focus.tool == Tool::select ? 130 : 255), 1.3F});
    }
}

} // namespace farfield
