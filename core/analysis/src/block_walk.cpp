#include "block_walk.h"

#include "farfield/world/limits.h"

namespace farfield {
namespace {

/// The lowest number whose square root is at least this, so that a test needs no root and still rounds as the engine's.
double lowestSquare(double root) {
    double square = root * root;
    while (square > 0 && std::sqrt(square) >= root) {
        square = std::nextafter(square, 0.0);
    }
    while (std::sqrt(square) < root) {
        square = std::nextafter(square, INFINITY);
    }
    return square;
}

Vec3 byDimension(const EndlessCell& cell) {
    return {static_cast<double>(cell.row), static_cast<double>(cell.column), static_cast<double>(cell.layer)};
}

double cellsIn(const Bounds& offsets) {
    const Vec3 size = offsets.size();
    return (size.x + 1) * (size.y + 1) * (size.z + 1);
}

} // namespace

BlockWalk::BlockWalk(const GroupingInput& grouping)
    : grouping_(grouping),
      sets_(*grouping.blocks),
      inMetres_(!grouping.blueprint->ranges.empty()),
      shape_(grouping.blueprint->cells.empty() ? grouping.blueprint->shape : Shape::square),
      tests_(sets_.levels().size()),
      reach_(tests_.size()) {
    const Blueprint& blueprint = *grouping.blueprint;
    for (const LodBlock& box : grouping.asked) {
        if (inMetres_) {
            addTest(box.lod, {}, blueprint.ranges[box.lod - 1].value_or(0));
        } else if (blueprint.cells.empty()) {
            addTest(box.lod, {}, blueprint.rings[box.lod - 1].value_or(0));
        } else {
            addTest(box.lod, {byDimension(box.cells.min), byDimension(box.cells.max)}, 0);
        }
    }
}

void BlockWalk::addTest(int lod, const Bounds& offsets, double radius) {
    const double failing = inMetres_ ? radius : radius + 1e-8; // a ring includes its radius
    const Test test{lod, offsets, radius, shape_ == Shape::circle ? lowestSquare(failing) : failing};
    const auto own = static_cast<std::size_t>(&sets_.levelOf(lod) - sets_.levels().data());
    tests_[own].push_back(test);
    for (std::size_t level = own; level < reach_.size(); ++level) {
        std::vector<Test>& reach = reach_[level];
        Test wide = reach.empty() ? test : reach.back();
        for (int dimension = 0; dimension < 3; ++dimension) {
            wide.offsets.min[dimension] = std::min(wide.offsets.min[dimension], offsets.min[dimension]);
            wide.offsets.max[dimension] = std::max(wide.offsets.max[dimension], offsets.max[dimension]);
        }
        // Boxes that lie apart stay apart, or the walk would visit all that is between them.
        if (!reach.empty() && cellsIn(wide.offsets) <= cellsIn(reach.back().offsets) + cellsIn(offsets)) {
            reach.back() = {lod, wide.offsets, std::max(wide.radius, radius), std::max(wide.limit, test.limit)};
        } else {
            reach.push_back(test);
        }
    }
}

const std::vector<BlockWalk::Set>& BlockWalk::setsIn(const Vec3& low, const Vec3& high) {
    Slices slices;
    for (int axis = 0; axis < 3; ++axis) {
        slices[axis] = {{low[axis], high[axis], AssetTally::everywhere}};
    }
    return setsAt(slices);
}

const std::vector<BlockWalk::Set>& BlockWalk::setsAt(const Slices& slices) {
    const Grid& grid = grouping_.grid;
    hasBoxes_ = false;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        slices_[dimension] = slices[grid.component(dimension)];
        for (Slice& slice : slices_[dimension]) {
            if (!inMetres_) {
                slice.low = static_cast<double>(grid.axis(dimension).indexAt(slice.low));
                slice.high = static_cast<double>(grid.axis(dimension).indexAt(slice.high));
            }
            hasBoxes_ = hasBoxes_ || slice.low != slice.high;
        }
    }
    if (grid.dimensions() == 2) {
        slices_[2] = {{1, 1, AssetTally::everywhere}};
    }
    result_.clear();
    const Parent world{0, AssetTally::everywhere, !grouping_.permanent.empty()};
    findRoots();
    for (const EndlessCell& root : roots_) {
        visit(tests_.size() - 1, root, world);
        finishNodes(tests_.size() - 1, 0, world);
    }
    return result_;
}

void BlockWalk::findRoots() {
    roots_.clear();
    for (const Test& test : reach_.back()) {
        const std::array along{rootsAlong(0, test), rootsAlong(1, test), rootsAlong(2, test)};
        for (const std::int64_t layer : along[2]) {
            for (const std::int64_t row : along[0]) {
                for (const std::int64_t column : along[1]) {
                    roots_.push_back({row, column, layer});
                }
            }
        }
    }
    if (reach_.back().size() > 1) {
        sortDistinct(roots_);
    }
}

std::vector<std::int64_t> BlockWalk::rootsAlong(int dimension, const Test& test) const {
    if (dimension == grouping_.grid.dimensions()) {
        return {1};
    }
    const Axis& axis = grouping_.grid.axis(dimension);
    // One more cell, for rounding.
    const auto blockAt = [&](double at, int more) {
        const std::int64_t cell = inMetres_ ? axis.indexAt(at) + more : static_cast<std::int64_t>(at);
        return blockNumber(axis.clamp(cell), sets_.largestSpan());
    };
    std::vector<std::int64_t> roots;
    for (const Slice& slice : slices_[dimension]) {
        const std::int64_t last = blockAt(slice.high + test.offsets.max[dimension] + test.radius, 1);
        for (std::int64_t root = blockAt(slice.low + test.offsets.min[dimension] - test.radius, -1); root <= last;
             ++root) {
            roots.push_back(root);
        }
    }
    sortDistinct(roots);
    return roots;
}

void BlockWalk::visit(std::size_t level, const EndlessCell& block, const Parent& parent) {
    const BlockSets::Level& own = sets_.levels()[level];
    Node node{firstCellOf(block, own.span)};
    if (!sets_.hasContent(own, node.cell)) {
        return;
    }
    const CellBlock cells = BlockGrid(grouping_.grid, own.span).cellsOf(block);
    const Bounds sides = sidesOf(cells);
    constexpr Outcome always{AssetTally::everywhere, AssetTally::everywhere};
    std::array<Outcome, limits::lods> users{};
    Parent self{parent.covered};
    for (const Test& test : tests_[level]) {
        const Places somewhere = passes(test, sides, parent.inReach, false);
        users[test.lod - 1] |= {somewhere, hasBoxes_ ? passes(test, sides, somewhere, true) : somewhere};
        self.covered |= somewhere;
    }
    if (parent.hasPermanentSets) {
        self.hasPermanentSets = std::ranges::binary_search(own.alwaysSplit, node.cell);
        node.permanentLod = self.hasPermanentSets ? 0 : grouping_.permanentLod(node.cell);
    }
    if (node.permanentLod != 0) {
        users[node.permanentLod - 1] = always;
        self.covered = AssetTally::everywhere;
    }
    if (level > 0) {
        for (const Test& finer : reach_[level - 1]) {
            self.inReach |= passes(finer, sides, parent.inReach & ~self.inReach, false);
        }
    }
    node.used = self.hasPermanentSets ? always : Outcome{};
    if (self.inReach != 0 || (self.hasPermanentSets && self.covered != 0 && !sets_.isAllPermanent(cells))) {
        const std::size_t first = nodes_.size();
        BlockGrid(grouping_.grid, sets_.levels()[level - 1].span)
            .blocksOf(cells)
            .forEachCell([&](const EndlessCell& part) { visit(level - 1, part, self); });
        node.used |= finishNodes(level - 1, first, self);
    }
    for (int lod = own.firstLod; lod <= own.lastLod; ++lod) {
        node.atWorstLod = users[lod - 1].somewhere & ~node.used.throughout;
        node.used |= users[lod - 1];
        if (lod < own.lastLod) {
            show(node, lod, node.atWorstLod);
        }
    }
    nodes_.push_back(node);
}

BlockWalk::Outcome BlockWalk::finishNodes(std::size_t level, std::size_t first, const Parent& parent) {
    const std::span<const Node> nodes = std::span(nodes_).subspan(first);
    Outcome used;
    for (const Node& node : nodes) {
        used |= node.used;
    }
    // A block without users is shown too where a larger one has a user and is split.
    for (const Node& node : nodes) {
        show(node, sets_.levels()[level].lastLod,
             node.atWorstLod | (parent.covered & used.somewhere & ~node.used.throughout));
    }
    nodes_.resize(first);
    return used;
}

void BlockWalk::show(const Node& node, int lod, Places places) {
    if (places != 0 || lod == node.permanentLod) {
        result_.push_back({node.cell, lod, sets_.bytesOf(lod, node.cell), places, lod == node.permanentLod});
    }
}

Bounds BlockWalk::sidesOf(const CellBlock& cells) const {
    Bounds sides{byDimension(cells.min), byDimension(cells.max)};
    for (int dimension = 0; inMetres_ && dimension < grouping_.grid.dimensions(); ++dimension) {
        sides.min[dimension] = grouping_.grid.axis(dimension).lowerEdge(cells.min[dimension]);
        sides.max[dimension] = grouping_.grid.axis(dimension).lowerEdge(cells.max[dimension] + 1);
    }
    return sides;
}

// Only the places `among` those given are tried.
BlockWalk::Places BlockWalk::passes(const Test& test, const Bounds& sides, Places among, bool throughout) const {
    struct Gap {
        double length;
        Places places;
    };
    std::array<std::array<Gap, maxSlices>, 3> gaps; // only the first `counts` are read
    std::array<std::size_t, 3> counts{};
    double farthest = 0;
    for (int dimension = 0; dimension < 3 && among != 0; ++dimension) {
        const double first = sides.min[dimension] - test.offsets.max[dimension];
        const double last = sides.max[dimension] - test.offsets.min[dimension];
        Places along = 0;
        double longest = 0;
        for (const Slice& slice : slices_[dimension]) {
            if ((slice.places & among) == 0) {
                continue;
            }
            const double gap = std::max(throughout ? std::max(first - slice.low, slice.high - last)
                                                   : std::max(first - slice.high, slice.low - last),
                                        0.0);
            if (const double length = shape_ == Shape::circle ? gap * gap : gap; length < test.limit) {
                gaps[dimension][counts[dimension]++] = {length, slice.places};
                along |= slice.places;
                longest = std::max(longest, length);
            }
        }
        among &= along;
        farthest += longest;
    }
    if (among == 0 || shape_ == Shape::square || farthest < test.limit) {
        return among;
    }
    Places passing = 0;
    for (const Gap& layer : std::span(gaps[2].data(), counts[2])) {
        for (const Gap& row : std::span(gaps[0].data(), counts[0])) {
            Places columns = 0;
            for (const Gap& column : std::span(gaps[1].data(), counts[1])) {
                columns |= row.length + column.length + layer.length < test.limit ? column.places : 0;
            }
            passing |= columns & row.places & layer.places;
        }
    }
    return passing & among;
}

void BlockWalk::addTo(AssetTally& tally) const {
    const bool shares = grouping_.sharesAssets();
    for (const Set& set : result_) {
        if (!set.isPermanent) {
            tally.addBytes(set.bytes, set.shownAt);
            if (shares) {
                tally.addSet(grouping_, set.lod, set.cell, set.shownAt);
            }
        } else if (set.shownAt != AssetTally::everywhere) {
            tally.addBytes(0 - set.bytes, ~set.shownAt);
            tally.replaceSet(grouping_, set.lod, set.cell, ~set.shownAt);
        }
    }
}

} // namespace farfield
