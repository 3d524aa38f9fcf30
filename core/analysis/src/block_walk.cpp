#include "block_walk.h"

#include "farfield/world/limits.h"
#include "farfield/world/squared_range.h"
#include "sweep.h"

namespace farfield {
namespace {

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
      isNested_(grouping.blueprint->cells.empty()),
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
    for (std::vector<Test>& tests : tests_) {
        std::ranges::stable_sort(tests, std::greater(), &Test::radius);
    }
}

void BlockWalk::addTest(int lod, const Bounds& offsets, double radius) {
    const double failing = inMetres_ ? radius : radius + 1e-8; // a ring includes its radius
    const Test test{lod, offsets, radius, shape_ == Shape::circle ? squaredRange(failing) : failing};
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

const std::vector<BlockWalk::Set>& BlockWalk::setsAt(const Vec3& position, const Vec3& velocity) {
    Slices slices;
    for (int axis = 0; axis < 3; ++axis) {
        slices[axis] = {{position[axis], position[axis], AssetTally::everywhere}};
    }
    return setsAt(slices, velocity);
}

Vec3 BlockWalk::lookAheadOf(const GroupingInput& grouping, const Vec3& velocity) {
    constexpr double mostCells = 500;
    Vec3 ahead;
    double cells = 0;
    for (int dimension = 0; dimension < grouping.grid.dimensions(); ++dimension) {
        ahead[dimension] = velocity[grouping.grid.component(dimension)] * toSeconds(grouping.blueprint->lookAhead);
        cells = std::max(cells, std::abs(ahead[dimension]) / grouping.grid.axis(dimension).smallestCell());
    }
    return cells > mostCells ? ahead * (mostCells / cells) : ahead;
}

// A range keeps the cells that it had a cushion ago. A key cell lags by the cushion on each axis.
Vec3 BlockWalk::setVelocity(const Vec3& velocity) {
    const Grid& grid = grouping_.grid;
    const double cushion = grouping_.blueprint->cushion;
    Vec3 start;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const double speed = velocity[grid.component(dimension)];
        const double lag = std::min(cushion, grid.axis(dimension).smallestCell());
        start[dimension] = inMetres_ || speed == 0 ? -speed : std::copysign(lag, -speed);
    }
    if (inMetres_ && start != Vec3{}) {
        start = start * (0.99 * cushion / lengthIn(shape_, start));
    }
    sweep_ = lookAheadOf(grouping_, velocity) - (inMetres_ ? start : Vec3{});
    for (int dimension = 0; dimension < 3; ++dimension) {
        const double metres = std::abs(sweep_[dimension]);
        const double reach = inMetres_ ? metres : static_cast<double>(grouping_.edgesIn(dimension, metres));
        sweptOffsets_.min[dimension] = sweep_[dimension] < 0 ? -reach : 0;
        sweptOffsets_.max[dimension] = sweep_[dimension] > 0 ? reach : 0;
    }
    return start;
}

const std::vector<BlockWalk::Set>& BlockWalk::setsAt(const Slices& slices, const Vec3& velocity) {
    const Grid& grid = grouping_.grid;
    const Vec3 start = setVelocity(velocity);
    hasBoxes_ = false;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        metres_[dimension] = slices[grid.component(dimension)];
        for (Slice& slice : metres_[dimension]) {
            slice = {slice.low + start[dimension], slice.high + start[dimension], slice.places};
            hasBoxes_ = hasBoxes_ || (slice.low != slice.high && sweep_ != Vec3{});
        }
        slices_[dimension] = metres_[dimension];
        for (Slice& slice : slices_[dimension]) {
            if (!inMetres_) {
                slice.low = static_cast<double>(grid.axis(dimension).indexAt(slice.low));
                slice.high = static_cast<double>(grid.axis(dimension).indexAt(slice.high));
            }
            hasBoxes_ = hasBoxes_ || slice.low != slice.high;
        }
    }
    if (grid.dimensions() == 2) {
        slices_[2] = metres_[2] = {{1, 1, AssetTally::everywhere}};
    }
    for (int dimension = 0; dimension < 3; ++dimension) {
        Slice& all = allSlices_[dimension] = {INFINITY, -INFINITY};
        for (const Slice& slice : slices_[dimension]) {
            all = {std::min(all.low, slice.low), std::max(all.high, slice.high), all.places | slice.places};
        }
    }
    result_.clear();
    const Parent world{0, AssetTally::everywhere, !grouping_.permanent.empty()};
    findRoots();
    result_.reserve(roots_.size());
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
        roots_.reserve(along[0].size() * along[1].size() * along[2].size());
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
        const double low = slice.low + test.offsets.min[dimension] + sweptOffsets_.min[dimension];
        const double high = slice.high + test.offsets.max[dimension] + sweptOffsets_.max[dimension];
        const std::int64_t last = blockAt(high + test.radius, 1);
        for (std::int64_t root = blockAt(low - test.radius, -1); root <= last; ++root) {
            roots.push_back(root);
        }
    }
    sortDistinct(roots);
    return roots;
}

void BlockWalk::visit(std::size_t level, const EndlessCell& block, const Parent& parent) {
    const BlockSets::Level& own = sets_.levels()[level];
    Node node{firstCellOf(block, own.span)};
    ++visits_;
    if (!sets_.hasContent(own, node.cell)) {
        return;
    }
    const CellBlock cells = BlockGrid(grouping_.grid, own.span).cellsOf(block);
    const Bounds sides = sidesOf(cells);
    constexpr Outcome always{AssetTally::everywhere, AssetTally::everywhere};
    std::array<Outcome, limits::lods> users{};
    Parent self{parent.covered};
    Places among = parent.inReach;
    for (const Test& test : tests_[level]) {
        const Places somewhere = passes(test, sides, among, false);
        users[test.lod - 1] |= {somewhere, hasBoxes_ ? passes(test, sides, somewhere, true) : somewhere};
        self.covered |= somewhere;
        among = isNested_ ? somewhere : among;
        if (among == 0) {
            break;
        }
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

BlockWalk::Places BlockWalk::passes(const Test& test, const Bounds& sides, Places among, bool throughout) {
    const Places atStart = passesAtStart(test, sides, among, throughout);
    if (atStart == among || sweep_ == Vec3{}) {
        return atStart;
    }
    Test around = test;
    around.offsets = {test.offsets.min + sweptOffsets_.min, test.offsets.max + sweptOffsets_.max};
    const Places near = passesAtStart(around, sides, among & ~atStart, false);
    return near == 0   ? atStart
           : inMetres_ ? atStart | passesOnSweep(sides, test.radius, near, throughout)
                       : atStart | ringPassesOnSweep(test, sides, near, throughout);
}

BlockWalk::Places BlockWalk::passesOnSweep(const Bounds& target, double radius, Places among, bool throughout) {
    constexpr double visitsOfATest = 0.2;
    Places passing = 0;
    Bounds box; // where the sweep's start has to come near, relative to the place
    const auto aim = [&](int dimension, const Slice& slice, Places within) {
        box.min[dimension] = target.min[dimension] - (throughout ? slice.low : slice.high);
        box.max[dimension] = target.max[dimension] - (throughout ? slice.high : slice.low);
        return within & slice.places;
    };
    for (const Slice& layer : metres_[2]) {
        const Places inLayer = aim(2, layer, among);
        for (const Slice& row : metres_[0]) {
            const Places inRow = aim(0, row, inLayer);
            for (const Slice& column : std::span(metres_[1]).first(inRow != 0 ? metres_[1].size() : 0)) {
                if (const Places place = aim(1, column, inRow); place != 0) {
                    passing |= sweepPassesNear(sweep_, box, inMetres_ ? shape_ : Shape::square, radius) ? place : 0;
                    visits_ += visitsOfATest;
                }
            }
        }
    }
    return passing;
}

BlockWalk::Places BlockWalk::ringPassesOnSweep(const Test& test, const Bounds& sides, Places among, bool throughout) {
    const Grid& grid = grouping_.grid;
    const auto fromKeysWithin = [&](const Vec3& gaps, Places rest) {
        Bounds keys{{0, 0, 0}, {2, 2, 2}}; // around the one layer of a flat grid
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            const auto edge = [&](double cell) {
                return grid.axis(dimension).lowerEdge(static_cast<std::int64_t>(cell));
            };
            keys.min[dimension] = edge(sides.min[dimension] - test.offsets.max[dimension] - gaps[dimension]);
            keys.max[dimension] = edge(sides.max[dimension] - test.offsets.min[dimension] + gaps[dimension] + 1);
        }
        return passesOnSweep(keys, 0, rest, throughout);
    };
    const auto radius = static_cast<int>(test.radius);
    if (shape_ == Shape::square) {
        return fromKeysWithin({test.radius, test.radius, test.radius}, among);
    }
    Places passing = 0;
    const int step = 1 + radius / 32; // a wide ring has too many rows to try each
    for (int layers = 0; layers <= (grid.dimensions() == 3 ? radius : 0); layers += step) {
        for (int rows = radius; rows >= 0 && passing != among; rows -= step) {
            const double columns =
                shape_ == Shape::diamond
                    ? radius - rows - layers
                    : std::floor(std::sqrt(test.radius * radius - 1.0 * rows * rows - 1.0 * layers * layers));
            passing |= columns >= 0 ? fromKeysWithin({1.0 * rows, columns, 1.0 * layers}, among & ~passing) : 0;
        }
    }
    return passing;
}

// Most blocks are well inside or well outside for all the places, which saves trying each.
BlockWalk::Places BlockWalk::passesAtStart(const Test& test, const Bounds& sides, Places among, bool throughout) const {
    double nearest = 0;
    double farthest = 0;
    const auto add = [this](double sum, double gap) {
        return shape_ == Shape::square ? std::max(sum, gap) : sum + (shape_ == Shape::circle ? gap * gap : gap);
    };
    for (int dimension = 0; dimension < 3; ++dimension) {
        const Slice& all = allSlices_[dimension];
        const double first = sides.min[dimension] - test.offsets.max[dimension];
        const double last = sides.max[dimension] - test.offsets.min[dimension];
        nearest = add(nearest, std::max({first - all.high, all.low - last, 0.0}));
        farthest = add(farthest, std::max({first - all.low, all.high - last, 0.0}));
        among &= all.places;
    }
    return farthest < test.limit   ? among
           : nearest >= test.limit ? 0
                                   : eachPassesAtStart(test, sides, among, throughout);
}

BlockWalk::Places BlockWalk::eachPassesAtStart(const Test& test, const Bounds& sides, Places among,
                                               bool throughout) const {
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
