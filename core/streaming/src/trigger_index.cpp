#include "trigger_index.h"

#include "farfield/world/name_index.h"
#include "point_scan.h"

#include <numeric>

namespace farfield::detail {
namespace {

/// A trigger's box includes its upper faces, and `contains` does not.
Bounds reachOf(const Bounds& box, double margin) {
    Bounds reach;
    for (int axis = 0; axis < 3; ++axis) {
        reach.min[axis] = box.min[axis] - margin;
        reach.max[axis] = std::nextafter(box.max[axis] + margin, INFINITY);
    }
    return reach;
}

/// Cuts a box that the position is outside off `idle`, where the gap between the two is widest.
void keepClear(Bounds& idle, const Bounds& box, const Vec3& position) {
    int widest = 0;
    double widestGap = -1;
    for (int axis = 0; axis < 3; ++axis) {
        if (box.min[axis] >= idle.max[axis] || box.max[axis] <= idle.min[axis]) {
            return;
        }
        const bool outside = position[axis] < box.min[axis] || position[axis] >= box.max[axis];
        const double gap = std::max(box.min[axis] - position[axis], position[axis] - box.max[axis]);
        if (outside && gap > widestGap) {
            widest = axis;
            widestGap = gap;
        }
    }
    if (position[widest] < box.min[widest]) {
        idle.max[widest] = box.min[widest];
    } else {
        idle.min[widest] = box.max[widest];
    }
}

} // namespace

TriggerIndex::TriggerIndex(const World& world) : triggers_(world.triggers) {
    if (empty()) {
        return;
    }
    const NameIndex regions(world.regions);
    const NameIndex groupings(world.groupings);
    const NameIndex blueprints(world.blueprints);
    for (const Trigger& trigger : triggers_) {
        Effects& effects = effects_.emplace_back();
        for (const std::string& name : trigger.load) {
            effects.load.push_back(regions.find(name).value_or(0));
        }
        for (const std::string& name : trigger.preload) {
            effects.preload.push_back(regions.find(name).value_or(0));
        }
        for (const BlueprintChoice& choice : trigger.blueprints) {
            effects.blueprints.push_back(
                {groupings.find(choice.grouping).value_or(0), blueprints.find(choice.blueprint)});
        }
    }
    std::vector<int> order(triggers_.size());
    std::iota(order.begin(), order.end(), 0);
    nodes_.reserve(2 * order.size());
    addTree(order.begin(), order.end());
}

void TriggerIndex::addTree(std::vector<int>::iterator first, std::vector<int>::iterator last) {
    Bounds all = triggers_[*first].box;
    for (auto trigger = first; trigger != last; ++trigger) {
        for (int axis = 0; axis < 3; ++axis) {
            all.min[axis] = std::min(all.min[axis], triggers_[*trigger].box.min[axis]);
            all.max[axis] = std::max(all.max[axis], triggers_[*trigger].box.max[axis]);
        }
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({reachOf(all, 0), last - first == 1 ? *first : -1});
    if (last - first > 1) {
        // Split where the centres are spread most: boxes are often far taller than the level is wide.
        int longest = 0;
        double longestSpread = -1;
        for (int axis = 0; axis < 3; ++axis) {
            const auto centre = [&](int trigger) { return triggers_[trigger].box.centre()[axis]; };
            const auto [low, high] = std::ranges::minmax_element(first, last, {}, centre);
            if (const double spread = centre(*high) - centre(*low); spread > longestSpread) {
                longest = axis;
                longestSpread = spread;
            }
        }
        const auto middle = first + (last - first) / 2;
        std::ranges::nth_element(first, middle, last, {},
                                 [&](int trigger) { return triggers_[trigger].box.centre()[longest]; });
        addTree(first, middle);
        addTree(middle, last);
    }
    nodes_[node].next = static_cast<int>(nodes_.size());
}

bool TriggerIndex::actsOn(int trigger, const std::string& player) const {
    const std::vector<std::string>& players = triggers_[trigger].players;
    return players.empty() || std::ranges::find(players, player) != players.end();
}

Bounds TriggerIndex::find(const std::string& player, const Vec3& position, const std::vector<int>& before,
                          std::vector<int>& inside) const {
    Bounds idle = everywhere;
    inside.clear();
    const auto addIfInside = [&](int trigger) {
        const Bounds reach = reachOf(triggers_[trigger].box, triggers_[trigger].margin);
        if (contains(reach, position) && actsOn(trigger, player)) {
            inside.push_back(trigger);
            idle = intersection(idle, reach);
        }
    };
    std::ranges::for_each(before, addIfInside);
    for (int at = 0; at < std::ssize(nodes_);) {
        const Node& node = nodes_[at];
        if (!contains(node.box, position)) {
            keepClear(idle, node.box, position);
            at = node.next;
            continue;
        }
        if (node.trigger >= 0) {
            addIfInside(node.trigger);
        }
        ++at;
    }
    std::ranges::sort(inside);
    inside.erase(std::unique(inside.begin(), inside.end()), inside.end());
    return idle;
}

} // namespace farfield::detail
