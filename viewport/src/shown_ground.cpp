#include "shown_ground.h"

namespace farfield {

double ShownCell::heightAt(const Vec3& point) const {
    return bounds.min.y + terrain->heights.heightAt(point.x - bounds.min.x, point.z - bounds.min.z);
}

// Steps along the part of the ray that is over the cell and below its top, and closes in on the first crossing.
std::optional<double> ShownCell::hit(const Ray& ray, double floor) const {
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
    const auto below = [&](double distance) { return ray.at(distance).y <= heightAt(ray.at(distance)); };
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

const ShownCell* ShownGround::find(const EndlessCell& cell) const {
    const auto found = cells_.find(cell);
    return found == cells_.end() ? nullptr : &found->second;
}

void ShownGround::add(const EndlessCell& cell, const PaintedChunk& terrain) {
    const Bounds bounds = grid_.bounds(cell);
    const std::vector<float>& heights = terrain.heights.values;
    cells_.emplace_hint(cells_.end(), cell,
                        ShownCell{bounds, &terrain, bounds.min.y + *std::max_element(heights.begin(), heights.end())});
}

std::optional<double> ShownGround::heightAt(const Vec3& point) const {
    const EndlessCell holder = cells_.empty() ? EndlessCell{} : grid_.cellAt(point);
    for (int corner = 0; corner < 4 && !cells_.empty(); ++corner) {
        const ShownCell* cell = find({holder.row - corner / 2, holder.column - corner % 2});
        if (cell != nullptr && point.x <= cell->bounds.max.x && point.z <= cell->bounds.max.z) {
            return cell->heightAt(point);
        }
    }
    return std::nullopt;
}

std::optional<double> ShownGround::hit(const Ray& ray) const {
    std::optional<double> nearest;
    for (const auto& [index, cell] : cells_) {
        if (const std::optional<double> distance = cell.hit(ray, floor_)) {
            nearest = std::min(*distance, nearest.value_or(*distance));
        }
    }
    return nearest;
}

} // namespace farfield
