#include "guides.h"

#include "common/qt_text.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/pool_distance.h"
#include "headings.h"

namespace farfield {
namespace {

std::vector<CellBlock> reachOf(const PoolDefinition& pool, const EndlessCell& cell) {
    const std::int64_t reach = pool.distance.value_or(0);
    // A square is one block, and a wide diamond is drawn in steps of several rows.
    const std::int64_t step = remainingRange(pool.metric, reach, reach) == reach ? 2 * reach + 1 : reach / 32 + 1;
    std::vector<CellBlock> blocks;
    for (std::int64_t row = -reach; row <= reach; row += step) {
        const std::int64_t half = remainingRange(pool.metric, reach, std::abs(row));
        blocks.push_back({{cell.row + row, cell.column - half, cell.layer},
                          {cell.row + std::min(row + step - 1, reach), cell.column + half, cell.layer}});
    }
    return blocks;
}

std::vector<CellBlock> clipped(const Grid& grid, std::vector<CellBlock> blocks) {
    for (CellBlock& block : blocks) {
        block = grid.clip(block);
    }
    return blocks;
}

void addPoolReach(const GridPen& pen, const Grouping& grouping, const Grid& grid, const EndlessCell& cell) {
    for (int lod = 1; lod <= std::ssize(grouping.lods); ++lod) {
        const PoolDefinition& pool = grouping.lods[lod - 1].pool;
        // Pools are keyed by grid cell, so in a small wrapping world the range shows again in each repeat.
        const auto repeats = [&pool](const Axis& axis) {
            return axis.endless() && axis.count() <= 24 && axis.count() / 2 > pool.distance ? 1 : 0;
        };
        for (int north = -repeats(grid.rows()); pool.kind == PoolKind::distance && north <= repeats(grid.rows());
             ++north) {
            for (int east = -repeats(grid.columns()); east <= repeats(grid.columns()); ++east) {
                const EndlessCell centre{cell.row + north * grid.rows().count(),
                                         cell.column + east * grid.columns().count(), cell.layer};
                const int span = grouping.span(lod);
                pen.outline(span == 1 ? clipped(grid, reachOf(pool, centre))
                                      : wholeBlocks(grid, reachOf(pool, centre), span).boxes(),
                            {withAlpha(lodColour(lod), centre == cell ? 200 : 90).rgba(), 1.3F, true});
            }
        }
    }
}

void addPattern(const GridPen& pen, const Grouping& grouping, const Grid& grid, const PlayerPattern& pattern,
                bool detailed) {
    int worst = 0;
    for (const LodBlock& block : pattern.blocks) {
        worst = std::max(worst, block.lod);
    }
    std::vector<CellBlock> within;
    for (int lod = 1; lod <= worst; ++lod) {
        const std::size_t before = within.size();
        for (const LodBlock& block : pattern.blocks) {
            if (block.lod == lod) {
                within.push_back(grid.clip(block.cells));
            }
        }
        if (within.size() > before && (detailed || lod == worst)) {
            if (grouping.span(lod) > 1) { // the boxes of different spans overlap
                within = CellSet(within).boxes();
            }
            pen.outline(within, {withAlpha(lodColour(lod), detailed ? 235 : 130).rgba(),
                                 detailed ? 1 + lodStrength(lod) : 1.0F});
        }
    }
    if (detailed && pattern.keyCell) {
        pen.outline({{*pattern.keyCell, *pattern.keyCell}}, {qRgba(255, 255, 255, 230), 1.8F});
    }
    if (detailed && pattern.keyCell && pattern.cushion > 0) {
        const Vec3 cushion{pattern.cushion, pattern.cushion, pattern.cushion};
        const Bounds key = grid.bounds(*pattern.keyCell);
        pen.box({key.min - cushion, key.max + cushion}, {qRgba(255, 255, 255, 190), 1.1F, true});
    }
}

void addSeamsNear(const GridPen& pen, const Grid& grid, const CellStates& states, int grouping) {
    std::set<std::tuple<int, EndlessCell, int>> crossings;
    for (const CellView& view : states.cells) {
        for (int across = 0; across < 2 && view.address.grouping == grouping && crossings.size() < 512; ++across) {
            if (grid.axis(across).endless() && grid.axis(across).gridIndex(view.address.cell[across]) == 1) {
                crossings.insert({across, {view.address.cell.row, view.address.cell.column, 1}, view.span});
            }
        }
    }
    for (const auto& [across, cell, span] : crossings) {
        EndlessCell next = cell;
        next[1 - across] = BlockAddress{{grouping, cell}, span}.cells(grid).max[1 - across] + 1;
        pen.line(grid.bounds(cell).min, grid.bounds(next).min, {withAlpha(edgeColour(), 150).rgba(), 1.2F});
    }
}

void addRegions(Overlay& overlay, const PreviewSnapshot& snapshot, const Focus& focus, const std::vector<int>& regions,
                const Overlay::Style& style) {
    const SceneData& scene = *snapshot.scene;
    const World& world = *scene.world;
    const Visibility visibility(scene, focus.view);
    for (const int region : regions) {
        std::map<int, std::vector<CellBlock>> blocks;
        for (const RegionCells& box : world.regions[region].cells) {
            const int grouping = indexOf(world.groupings, box.grouping).value_or(0);
            const Grid& grid = scene.grids[grouping];
            blocks[grouping].push_back(wholeBlocks(grid, grid.resolve(box), world.groupings[grouping].span(box.lod)));
        }
        for (const auto& [grouping, list] : blocks) {
            if (const CellSet cells(list); visibility.shows(grouping)) {
                const GridPen pen(overlay, scene.grids[grouping], focus.view.layer);
                pen.outline(cells.boxes(), style);
                pen.label(cells.bounds(), grouping == blocks.begin()->first && regions.size() <= 24
                                              ? toQt(world.regions[region].name)
                                              : "");
            }
        }
    }
}

void addKeepBoxes(Overlay& overlay, const Grouping& grouping, const Grid& grid, const KeepAlive& keepAlive) {
    const GridPen pen(overlay, grid, 1);
    if (const int span = grouping.span(keepAlive.lod); span > 1) {
        if (const CellBlock loaded = wholeBlocks(grid, grid.touchedBy(keepAlive.loadBox()), span); !loaded.empty()) {
            pen.box(grid.bounds(loaded), {withAlpha(keptColour(), 170).rgba(), 1});
        }
    }
    pen.box(keepAlive.loadBox(), {keptColour().rgb(), 2});
    if (keepAlive.margin > 0) {
        pen.box(keepAlive.keepBox(), {withAlpha(keptColour(), 200).rgba(), 1.3F, true});
    }
}

} // namespace

CellSet wholeBlocks(const Grid& grid, std::vector<CellBlock> boxes, int span) {
    for (CellBlock& box : boxes) {
        box = wholeBlocks(grid, box, span);
    }
    return CellSet(boxes);
}

Vec3 GridPen::cornerOf(const EndlessCell& cell) const {
    const Bounds bounds = grid_.bounds(EndlessCell{cell.row, cell.column, layer_});
    return {bounds.min.x, grid_.dimensions() == 3 ? bounds.centre().y : bounds.min.y, bounds.min.z};
}

void GridPen::line(const Vec3& from, const Vec3& to, Overlay::Style style) const {
    style.onGround = grid_.axes() == Axes::xz;
    overlay_.strokes.push_back({from, to, style});
}

void GridPen::outline(const std::vector<CellBlock>& blocks, Overlay::Style style) const {
    for (const CellSet::Edge& edge : outlineOf(blocks, layer_)) {
        line(cornerOf(edge.from), cornerOf(edge.to), style);
    }
}

void GridPen::fill(const std::vector<CellBlock>& blocks, const QColor& colour) const {
    for (const CellBlock& block : blocks) {
        if (layer_ >= block.min.layer && layer_ <= block.max.layer) {
            overlay_.fills.push_back({{cornerOf(block.min), cornerOf({block.max.row + 1, block.max.column + 1})},
                                      {.colour = colour.rgba(), .onGround = grid_.axes() == Axes::xz}});
        }
    }
}

void GridPen::box(Bounds bounds, Overlay::Style style) const {
    const int unused = grid_.dimensions() == 3 ? -1 : grid_.axes() == Axes::xz ? 1 : 2;
    if (unused >= 0) {
        bounds.min[unused] = bounds.max[unused] = cornerOf({})[unused];
    }
    for (int along = 0; along < 3; ++along) {
        const std::array others{(along + 1) % 3, (along + 2) % 3};
        for (int corner = 0; corner < 4 && along != unused; ++corner) {
            Vec3 from = bounds.min;
            from[others[0]] = (corner % 2 == 0 ? bounds.min : bounds.max)[others[0]];
            from[others[1]] = (corner / 2 == 0 ? bounds.min : bounds.max)[others[1]];
            Vec3 to = from;
            to[along] = bounds.max[along];
            if (!(others[0] == unused && corner % 2 == 1) && !(others[1] == unused && corner / 2 == 1)) {
                line(from, to, style);
            }
        }
    }
}

void GridPen::marker(const Vec3& point, std::optional<Mark> mark, const QString& label, const QColor& colour) const {
    overlay_.markers.push_back({point, mark, label, {.colour = colour.rgb(), .onGround = grid_.axes() == Axes::xz}});
}

void GridPen::label(const CellBlock& block, const QString& text) const {
    if (!block.empty() && layer_ >= block.min.layer && layer_ <= block.max.layer) {
        marker((cornerOf({block.max.row + 1, block.min.column}) + cornerOf({block.max.row + 1, block.max.column + 1})) *
                   0.5,
               std::nullopt, text, {});
    }
}

void GridPen::labelWithin(const CellBlock& block, const QString& text) const {
    if (layer_ >= block.min.layer && layer_ <= block.max.layer) {
        marker((cornerOf(block.min) + cornerOf({block.max.row + 1, block.max.column + 1})) * 0.5, std::nullopt, text,
               {});
    }
}

void addGuides(Overlay& overlay, const PreviewSnapshot& snapshot, const Focus& focus) {
    const SceneData& scene = *snapshot.scene;
    const World& world = *scene.world;
    const Visibility visibility(scene, focus.view);
    const int active = focus.view.activeGrouping(scene);
    if (scene.grids[active].repeats() && scene.grids[active].dimensions() == 2 && focus.view.outlines) {
        addSeamsNear({overlay, scene.grids[active], 1}, scene.grids[active], *snapshot.states, active);
    }
    if (focus.guides.regions) {
        addRegions(overlay, snapshot, focus, snapshot.loadedRegions, {withAlpha(keptColour(), 235).rgba(), 2});
        addRegions(overlay, snapshot, focus, snapshot.preloadedRegions, {preloadColour().rgb(), 1.6F, true});
    }
    for (const Actor& actor : snapshot.actors) {
        const bool detailed =
            snapshot.actors.size() <= maxDetailedActors || overlay.highlighted.contains(actor.name) || actor.isCamera;
        for (const PlayerPattern& pattern : actor.patterns) {
            // Draw only the active grouping's pattern if there is one, to avoid clutter.
            const bool inActive =
                std::any_of(actor.patterns.begin(), actor.patterns.end(),
                            [active](const PlayerPattern& other) { return other.grouping == active; });
            if (!visibility.shows(pattern.grouping) || (inActive && pattern.grouping != active)) {
                continue;
            }
            const Grid& grid = scene.grids[pattern.grouping];
            const GridPen pen(overlay, grid, pattern.cell.layer);
            if (focus.guides.poolReach && detailed && pattern.tracked) {
                addPoolReach(pen, world.groupings[pattern.grouping], grid, pattern.cell);
            }
            if (focus.guides.patterns) {
                addPattern(pen, world.groupings[pattern.grouping], grid, pattern, detailed);
            }
        }
        if (const std::optional<KeepAlive>& keepAlive = actor.keepAlive; keepAlive && focus.guides.keepBoxes) {
            if (const int grouping = indexOf(world.groupings, keepAlive->grouping).value_or(0);
                visibility.shows(grouping)) {
                addKeepBoxes(overlay, world.groupings[grouping], scene.grids[grouping], *keepAlive);
            }
        }
    }
    if (focus.guides.patterns) {
        addViewCones(overlay, snapshot, focus);
    }
}

} // namespace farfield
