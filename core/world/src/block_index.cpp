#include "farfield/world/block_index.h"

namespace farfield::detail {

BlockIndex::BlockIndex(const std::vector<CellBlock>& blocks) {
    std::vector<Node> leaves;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (!blocks[index].empty()) {
            leaves.push_back({blocks[index], 1, index});
        }
    }
    if (!leaves.empty()) {
        nodes_.reserve(2 * leaves.size());
        build(leaves.begin(), leaves.end());
    }
}

void BlockIndex::build(Leaf first, Leaf last) {
    const auto count = static_cast<std::size_t>(last - first);
    Node node = *first;
    node.subtreeSize = 2 * count - 1;
    EndlessCell lastStart = node.bounds.min;
    for (auto leaf = first; leaf != last; ++leaf) {
        for (int dimension = 0; dimension < 3; ++dimension) {
            node.bounds.min[dimension] = std::min(node.bounds.min[dimension], leaf->bounds.min[dimension]);
            node.bounds.max[dimension] = std::max(node.bounds.max[dimension], leaf->bounds.max[dimension]);
            lastStart[dimension] = std::max(lastStart[dimension], leaf->bounds.min[dimension]);
        }
    }
    nodes_.push_back(node);
    if (count == 1) {
        return;
    }

    const auto spread = [&](int dimension) {
        return static_cast<double>(lastStart[dimension]) - static_cast<double>(node.bounds.min[dimension]);
    };
    const int widest = std::max({0, 1, 2}, [&](int a, int b) { return spread(a) < spread(b); });
    const auto middle = first + (last - first) / 2;
    std::nth_element(first, middle, last,
                     [widest](const Node& a, const Node& b) { return a.bounds.min[widest] < b.bounds.min[widest]; });
    build(first, middle);
    build(middle, last);
}

const CellBlock* BlockIndex::largestAtCorner(const CellBlock& box) const {
    const CellBlock* largest = nullptr;
    for (std::size_t at = 0; at < nodes_.size();) {
        const Node& node = nodes_[at];
        const bool inside = node.bounds.contains(box.min);
        if (inside && node.subtreeSize == 1 &&
            (largest == nullptr || node.bounds.within(box).cellCount() > largest->within(box).cellCount())) {
            largest = &node.bounds;
        }
        at += inside ? 1 : node.subtreeSize;
    }
    return largest;
}

// Takes one block off a corner at a time, so that the cost follows the blocks and not the cells.
bool BlockIndex::covers(const CellBlock& box) const {
    std::vector<CellBlock> rest;
    for (CellBlock part = box;; rest.pop_back()) {
        const CellBlock* corner = largestAtCorner(part);
        if (corner == nullptr) {
            return false;
        }
        for (int dimension = 0; dimension < 3; ++dimension) {
            if (corner->max[dimension] < part.max[dimension]) {
                rest.emplace_back(part).min[dimension] = corner->max[dimension] + 1;
                part.max[dimension] = corner->max[dimension];
            }
        }
        if (rest.empty()) {
            return true;
        }
        part = rest.back();
    }
}

} // namespace farfield::detail
