#include "farfield/world/tables.h"
#include "scene.h"

namespace farfield {

std::vector<Vec3> Scene::extentOfNearObjects() const {
    const SceneData& scene = *snapshot_->scene;
    const std::vector<Actor>& actors = snapshot_->actors;
    if (!scene.hasObjects || actors.empty() || actors.front().isCamera) {
        return {};
    }
    const Vec3 player = onSurface(actors.front().position);
    std::vector<std::pair<double, std::int64_t>> cells; // the metres to each cell's far side, and its objects
    std::int64_t total = 0;
    for (const CellView& cell : snapshot_->states->cells) {
        const Grid& grid = scene.grids[cell.address.grouping];
        if (grid.objects() == nullptr || cell.wantedLod == 0 ||
            cell.wantedLod > scene.world->groupings[cell.address.grouping].lods.size()) {
            continue;
        }
        const Bounds bounds = boundsOf(cell.block(), grid);
        const auto metresFrom = [&](const Actor& actor) {
            const Vec3 away = bounds.centre() - actor.position;
            return std::hypot(away.x, away[grid.component(0)], grid.dimensions() == 3 ? away.y : 0);
        };
        if (&*std::ranges::min_element(actors, {}, metresFrom) == &actors.front()) {
            total += cells
                         .emplace_back(metresFrom(actors.front()) + bounds.size().x / 2,
                                       grid.objects()->count(cell.wantedLod, grid.gridCell(cell.address.cell)))
                         .second;
        }
    }
    if (total == 0) {
        return {};
    }
    // As far as the nearer half of them reach. With no land to look at, the edge of what is loaded should show too.
    const double share = scene.terrain[scene.mainGrouping] != nullptr ? 0.5 : 0.85;
    std::ranges::sort(cells);
    double left = share * static_cast<double>(total);
    const double reach = std::ranges::find_if(cells, [&left](const auto& cell) {
                             return (left -= static_cast<double>(cell.second)) <= 0;
                         })->first;
    const int upward = activeGrid().component(0);
    std::vector<Vec3> points{player};
    for (const auto& [east, up] : {std::pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        Vec3 point = player;
        point.x += east * reach;
        point[upward] += up * reach;
        points.push_back(onSurface(point));
    }
    return points;
}

std::vector<Vec3> Scene::extent() const {
    std::vector<Vec3> points;
    const std::vector<CellView>& cells = snapshot_->states->cells;
    // A handful of cells would fill the view, and leave nowhere to drag to.
    const double spread = cells.size() < 16 ? 3 : 1;
    const auto sameRow = [](const CellView& a, const CellView& b) {
        return a.address.grouping == b.address.grouping && a.address.cell.row == b.address.cell.row &&
               a.address.cell.layer == b.address.cell.layer && a.span == b.span;
    };
    for (const CellView& cell : cells) {
        // Of very many, the ends of each row enclose the others well enough.
        if (cells.size() > 4000 && &cell != &cells.front() && &cell != &cells.back() && sameRow(cell, (&cell)[-1]) &&
            sameRow(cell, (&cell)[1])) {
            continue;
        }
        const std::array<Vec3, 4> corners = cornersOf(footprint(cell.block()), spread);
        points.insert(points.end(), corners.begin(), corners.end());
        const ShownBlock* shown = ground() != nullptr && cell.address.grouping == snapshot_->scene->mainGrouping
                                      ? ground()->find(cell.address.cell)
                                      : nullptr;
        Vec3 top = boundsOf(cell.block(), *snapshot_->scene).max;
        top.y = shown != nullptr ? shown->highest : top.y;
        points.push_back(top);
    }
    const CellBlock start = activeGrid().clip({{}, {32, 32, 1}});
    for (const EndlessCell& corner :
         {start.min, start.max, {start.min.row, start.max.column}, {start.max.row, start.min.column}}) {
        if (const std::array<Vec3, 4> corners = cornersOf(footprint({{active_, corner}})); cells.empty()) {
            points.insert(points.end(), corners.begin(), corners.end());
        }
    }
    return points;
}

} // namespace farfield
