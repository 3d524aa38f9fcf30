#include "backdrop.h"
#include "scene.h"

namespace farfield {

void Scene::addOutline(FlatBatch& lines, const BlockAddress& block, const QColor& colour, double share) const {
    const std::array<Vec3, 4> corners = cornersOf(footprint(block), share);
    const bool onLand = snapshot_->scene->grids[block.address.grouping].axes() == Axes::xz;
    const double width = length(corners[1] - corners[0]);
    const int steps =
        onLand && hasRelief() ? std::clamp(static_cast<int>(width * 200 / syncCamera_.distance), 2, 32) : 1;
    for (int side = 0; side < 4; ++side) {
        for (int end = 1; end <= 2 * steps; ++end) {
            const int step = end / 2;
            const Vec3 point =
                corners[side] + (corners[(side + 1) % 4] - corners[side]) * (static_cast<double>(step) / steps);
            // Lifted, so that the ground between two points does not hide it.
            lines.add(onLand ? onGround(point) + Vec3{0, width / steps / 8 * (steps > 1 ? 1 : 0.01), 0} : point,
                      colour);
        }
    }
}

void Scene::addBudgetAndPreloadOutlines(FlatBatch& lines, const Visibility& visibility, double smallest) const {
    const auto add = [&](const BlockAddress& block, const QColor& colour, double share) {
        if (visibility.shows(block.address) && footprint(block).size().x > smallest) {
            addOutline(lines, block, colour, share);
        }
    };
    for (const UnusedSet& set : snapshot_->states->unusedSets) {
        if (set.kind == UnusedSet::Kind::preloaded) {
            add(set.block(), preloadColour(), 0.9);
        }
    }
    for (const DegradedView& cell : snapshot_->states->degraded) {
        add(cell.block(), blend(degradedColour(), backdropColour(), cell.grantedLod == 0 ? 0.2 : 0), 0.8);
    }
}

void Scene::buildLines() {
    FlatBatch backdrop(origin_);
    const Grid& grid = activeGrid();
    const std::int64_t layer = grid.dimensions() == 3 ? options_.layer : 1;
    addGridLines(grid, {focus_.row, focus_.column, layer}, footprint({{active_, {1, 1, layer}}}).min.y, backdrop);
    gridLines_.setVertices(backdrop.vertices());

    FlatBatch batch(origin_);
    const Visibility visibility(*snapshot_->scene, options_);
    const double smallest = syncCamera_.distance / 150; // about eight pixels
    for (const CellView& cell : snapshot_->states->cells) {
        const bool ofObjects = snapshot_->scene->grids[cell.address.grouping].objects() != nullptr;
        if ((ofObjects ? cell.address.grouping != active_ : cell.shownLod != 0) || !visibility.shows(cell.address) ||
            footprint(cell.block()).size().x <= smallest) {
            continue;
        }
        if (cell.shownLod != 0 && options_.outlines) {
            addOutline(batch, cell.block(),
                       blend(colourOf(cell, options_.colourBy), backdropColour(), hasRelief() ? 0 : 0.5), 0.97);
        } else if (cell.shownLod == 0 && options_.marks) {
            const QColor colour =
                blend(cell.progress == Progress::failed ? Qt::red : lodColour(cell.wantedLod), backdropColour(), 0.35);
            if (ofObjects) {
                addOutline(batch, cell.block(), colour, 0.7);
                continue;
            }
            const std::array<Vec3, 4> corners = cornersOf(footprint(cell.block()), 0.88);
            for (const int corner : {0, 1, 1, 2, 2, 3, 3, 0}) {
                batch.add(corners[corner], colour);
            }
        }
    }
    if (options_.marks) {
        addBudgetAndPreloadOutlines(batch, visibility, smallest / 2);
    }
    lines_.setVertices(batch.vertices());
}

} // namespace farfield
