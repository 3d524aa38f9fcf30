#include "highlights.h"

#include "common/qt_text.h"
#include "farfield/preview/asset_usage.h"
#include "farfield/world/text.h"
#include "gestures.h"
#include "guides.h"
#include "tools/tool_host.h"

namespace farfield {
namespace {

/// Not quite white, which the legend knows as a key cell or a cushion.
constexpr QColor pointerColour(240, 244, 255);

/// The blocks that painted cells affect at a LOD with a span.
void addAffectedBlocks(const GridPen& pen, const Grid& grid, const std::vector<CellBlock>& cells, int lod, int span) {
    if (span > 1) {
        const CellSet blocks = wholeBlocks(grid, cells, span);
        pen.fill(blocks.boxes(), withAlpha(lodColour(lod), 55));
        pen.outline(blocks.boxes(), {lodColour(lod).lighter(125).rgb(), 1.8F, true});
    }
}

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
        if (target.item.kind != ItemKind::grouping && !target.weight) {
            addAffectedBlocks(pen, *bench.grid(), blocks, target.lod,
                              usableSpan(bench.world().groupings[target.grouping], target.lod));
        }
        const QColor colour = target.enables                           ? accentColour()
                              : target.item.kind == ItemKind::grouping ? slateColour()
                                                                       : lodColour(target.lod);
        // Weight is drawn anyway, and content in every cell would only hide the world.
        if (!target.weight && !(target.enables && bench.world().groupings[target.grouping].grid.disabled.empty())) {
            pen.fill(blocks, withAlpha(colour, isRegion ? 110 : 70));
        }
        all.insert(all.end(), blocks.begin(), blocks.end());
    }
    if (!target.weight || !bench.focus().guides.weight) { // whose own outline this would hide
        pen.outline(CellSet(all).boxes(), {accentColour().rgb(), 2});
    }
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
                pen.marker((from + waypoint.position) * 0.5, std::nullopt,
                           toQt(text::join(std::round(*waypoint.speed * 10) / 10, " m/s")), {});
            }
            lastSpeed = waypoint.speed;
            from = waypoint.position;
        }
        if ((ofSelected || routes.size() == 1) && route.lengthAndDuration().first > 0) {
            pen.marker(from, Mark::waypoint, toQt(route.summary()), ofSelected ? accentColour() : QColor(Qt::white));
        }
    }
}

void addCellsOfAsset(Overlay& overlay, const AssetUsage& usage, const Focus& focus) {
    const SceneData& scene = *usage.snapshot().scene;
    const Visibility visibility(scene, focus.view);
    const std::optional<int> asset = usage.catalog()->find(focus.asset);
    std::map<int, std::vector<CellBlock>> blocks;
    for (const BlockAddress& block : asset ? usage.cellsOf(*asset) : std::vector<BlockAddress>()) {
        if (visibility.shows(block.address)) {
            blocks[block.address.grouping].push_back(block.cells(scene.grids[block.address.grouping]));
        }
    }
    for (const auto& [grouping, list] : blocks) {
        const GridPen pen(overlay, scene.grids[grouping], focus.view.layer);
        const CellSet cells(list);
        pen.fill(cells.boxes(), withAlpha(assetColour(), 60));
        pen.outline(cells.boxes(), {assetColour().lighter(115).rgb(), 2.5F});
    }
}

/// The cells of the block that a click on a cell picks. `span` is as in `Focus`.
CellBlock pickedCells(const Workbench& bench, const Grid& grid, const CellAddress& address, int span) {
    const std::shared_ptr<const PreviewSnapshot> snapshot = bench.preview().snapshot();
    const bool inGrid = !grid.clip({address.cell, address.cell}).empty();
    return (snapshot != nullptr && inGrid ? snapshot->states->blockAt(address, span) : BlockAddress{address})
        .cells(grid);
}

void addSelectedCell(Overlay& overlay, const Workbench& bench, const CellAddress& address) {
    const Focus& focus = bench.focus();
    const std::optional<Grid> grid = gridOf(bench.world(), bench.world().groupings[address.grouping].grid);
    if (!grid) {
        return;
    }
    const GridPen pen(overlay, *grid, address.cell.layer);
    const CellBlock cells = pickedCells(bench, *grid, address, focus.span);
    if (!focus.object) { // an object's cell is drawn more quietly than the object
        pen.fill({cells}, withAlpha(accentColour(), 60));
    }
    pen.box(grid->bounds(cells), {accentColour().rgb(), focus.object ? 1.3F : 2.5F, focus.object.has_value()});
    if (cells.min != cells.max && !focus.object && focus.span == 0) { // the selection follows this cell through a split
        pen.marker(grid->bounds(address.cell).centre(), Mark::waypoint, {}, accentColour());
    }
}

void addHover(const GridPen& pen, const Workbench& bench, const EndlessCell& hovered) {
    const Focus& focus = bench.focus();
    const bool brushes = focus.tool == Tool::brush || focus.tool == Tool::erase;
    CellBlock cells = brushes ? brushAt(focus, hovered) : CellBlock{hovered, hovered};
    if (focus.tool == Tool::select) {
        cells = pickedCells(bench, *bench.grid(), {bench.grouping(), hovered}, 0);
    } else if (focus.tool == Tool::brush || focus.tool == Tool::box || focus.tool == Tool::fill) {
        addAffectedBlocks(pen, *bench.grid(), {cells}, focus.lod, bench.paintedSpan());
    }
    // Among the edges of blocks, a faint line would be lost.
    const bool isFaint = focus.tool == Tool::select && cells.min == cells.max;
    pen.outline({cells}, {withAlpha(pointerColour, isFaint ? 130 : 255).rgba(), 1.3F});
}

} // namespace

void addHighlights(Overlay& overlay, const Workbench& bench, const std::optional<EndlessCell>& hovered) {
    const Focus& focus = bench.focus();
    if (bench.grid() == nullptr) {
        return;
    }
    const GridPen pen(overlay, *bench.grid(), focus.view.layer);
    if (const std::optional<PaintTarget> target = focus.hasPaintTool() ? bench.paintTarget() : std::nullopt) {
        addPainted(pen, bench, *target, hovered);
    }
    for (const Item& item : focus.hasPaintTool() ? std::vector<Item>() : bench.selection()) {
        if (item.kind == ItemKind::region) {
            addPainted(pen, bench, {item, bench.grouping()}, hovered);
        }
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
    pen.outline(focus.marquee.boxes(), {pointerColour.rgb(), 1.8F, true});
    if (focus.cell) {
        addSelectedCell(overlay, bench, *focus.cell);
    }
    if (hovered && focus.tool != Tool::object) {
        addHover(pen, bench, *hovered);
    }
}

} // namespace farfield
