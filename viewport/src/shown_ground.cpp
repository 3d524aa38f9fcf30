#include "shown_ground.h"

#include "farfield/world/block_grid.h"

namespace farfield {

bool MergedCells::shows(const Vec3& point) const {
    // A point on an edge is in the squares on both sides.
    const auto squaresAt = [](const std::vector<double>& edges, double position) {
        const auto [first, last] = std::equal_range(edges.begin() + 1, edges.end() - 1, position);
        return std::pair(static_cast<int>(first - edges.begin()) - 1, static_cast<int>(last - edges.begin()) - 1);
    };
    const auto [west, east] = squaresAt(xs, point.x);
    const auto [south, north] = squaresAt(zs, point.z);
    return (at(west, south) | at(east, south) | at(west, north) | at(east, north)) != 0;
}

double ShownBlock::heightAt(const Vec3& point) const {
    return bounds.min.y + terrain->heights.heightAt(point.x - bounds.min.x, point.z - bounds.min.z);
}

// Steps along the part of the ray that is over the block and below its top, and closes in on the first crossing.
std::optional<double> ShownBlock::hit(const Ray& ray, double floor) const {
    double enter = 0;
    double leave = std::numeric_limits<double>::max();
    const Bounds box{{bounds.min.x, floor, bounds.min.z}, top()};
    for (int axis = 0; axis < 3; ++axis) {
        const double direction = ray.direction[axis] == 0 ? 1e-30 : ray.direction[axis];
        const double first = (box.min[axis] - ray.start[axis]) / direction;
        const double second = (box.max[axis] - ray.start[axis]) / direction;
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    const auto below = [&](double distance) {
        const Vec3 point = ray.at(distance);
        return point.y <= heightAt(point) && shows(point);
    };
    const int steps = 4 * terrain->heights.quads;
    double outside = enter;
    for (int step = 0; enter <= leave && step <= steps; ++step) {
        double inside = std::lerp(enter, leave, static_cast<double>(step) / steps);
        if (below(inside)) {
            for (int halvings = 0; halvings < 24; ++halvings) {
                const double middle = (outside + inside) / 2;
                (below(middle) ? inside : outside) = middle;
            }
            return inside;
        }
        outside = inside;
    }
    return std::nullopt;
}

const ShownBlock* ShownGround::find(const EndlessCell& cell) const {
    for (int span = 1; span <= spans_; span *= 2) {
        if (const auto found = (spans_ & span) != 0 ? blocks_.find({span, lowestCell(cell, span)}) : blocks_.end();
            found != blocks_.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

void ShownGround::add(const EndlessCell& lowest, int span, const ShownBlock& block) {
    blocks_.emplace(std::pair(span, lowest), block);
    spans_ |= span;
}

std::optional<double> ShownGround::heightAt(const Vec3& point) const {
    const EndlessCell holder = blocks_.empty() ? EndlessCell{} : grid_.cellAt(point);
    for (int corner = 0; corner < 4 && !blocks_.empty(); ++corner) {
        const ShownBlock* block = find({holder.row - corner / 2, holder.column - corner % 2});
        if (block != nullptr && point.x <= block->bounds.max.x && point.z <= block->bounds.max.z &&
            block->shows(point)) {
            return block->heightAt(point);
        }
    }
    return std::nullopt;
}

std::optional<double> ShownGround::hit(const Ray& ray) const {
    std::optional<double> nearest;
    for (const auto& [key, block] : blocks_) {
        if (const std::optional<double> distance = block.hit(ray, floor_)) {
            nearest = std::min(*distance, nearest.value_or(*distance));
        }
    }
    return nearest;
}

} // namespace farfield
