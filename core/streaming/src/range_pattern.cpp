#include "range_pattern.h"

namespace farfield::detail {
namespace {

/// Finds the cells within a range of a segment, and how far the segment can move before that changes.
class RangeScan {
public:
    RangeScan(const BlockGrid& grid, const Segment& segment, Shape shape, double range)
        : grid_(grid), segment_(segment), distance_(grid, segment, shape), range_(range), columns_(candidates(1)) {}

    /// Returns the slack.
    double run(std::vector<CellBlock>& blocks) {
        blocks.clear();
        const IndexRange rows = candidates(0);
        const IndexRange layers = grid_.grid().dimensions() == 3 ? candidates(2) : IndexRange{};
        IndexRange run = columns_;
        for (std::int64_t layer = layers.min; layer <= layers.max; ++layer) {
            if (grid_.grid().dimensions() == 3) {
                distance_.setIndex(2, layer);
            }
            for (std::int64_t row = rows.min; row <= rows.max; ++row) {
                if (!findRun(row, run)) {
                    continue;
                }
                const EndlessCell cornerBelow{row - 1, run.max, layer};
                if (!blocks.empty() && blocks.back().max == cornerBelow && blocks.back().min.column == run.min) {
                    blocks.back().max.row = row;
                } else {
                    blocks.push_back({{row, run.min, layer}, {row, run.max, layer}});
                }
            }
        }
        // Subtract the rounding error of a distance this far from the origin.
        return std::max(0.0, slack_ - 1e-14 * (length(segment_.from) + length(segment_.to)) - 1e-9);
    }

private:
    /// The indices that the range might reach, and one more on each side to measure the slack by.
    IndexRange candidates(int dimension) const {
        const BlockAxis axis = grid_.axis(dimension);
        const double from = segment_.from[grid_.grid().component(dimension)];
        const double to = segment_.to[grid_.grid().component(dimension)];
        return {axis.clamp(axis.indexAt(std::min(from, to) - range_) - 1),
                axis.clamp(axis.indexAt(std::max(from, to) + range_) + 1)};
    }

    bool inRange(std::int64_t column) {
        distance_.setIndex(1, column);
        const double distance = distance_.compareWith(range_);
        slack_ = std::min(slack_, std::abs(distance - range_));
        return distance < range_;
    }

    /// Along a row the distance falls and then rises, so the cells in range are one run. `run` must hold the
    /// last row's run, whose ends are a good first guess.
    bool findRun(std::int64_t row, IndexRange& run) {
        distance_.setIndex(0, row);
        distance_.clearIndex(1);
        const SegmentBoxDistance::Nearest toRow = distance_.nearestComparedWith(range_);
        if (toRow.distance >= range_) {
            slack_ = std::min(slack_, toRow.distance - range_);
            return false;
        }
        if (toRow.along != nearestAlong_) {
            nearestAlong_ = toRow.along;
            nearestColumn_ = grid_.axis(1).clamp(grid_.axis(1).indexAt(distance_.positionAt(1, toRow.along)));
        }
        const std::int64_t west = walkToEnd(std::min(run.min, nearestColumn_), columns_.min, -1);
        if (west > nearestColumn_) {
            return false;
        }
        run = {west, walkToEnd(std::max(run.max, nearestColumn_), columns_.max, 1)};
        return true;
    }

    /// The last column in range, going outwards from the nearest column. If none is, the column before the nearest.
    std::int64_t walkToEnd(std::int64_t column, std::int64_t farthest, int outwards) {
        if (inRange(column)) {
            while (column != farthest && inRange(column + outwards)) {
                column += outwards;
            }
            return column;
        }
        do {
            column -= outwards;
        } while (column + outwards != nearestColumn_ && !inRange(column));
        return column;
    }

    const BlockGrid& grid_;
    const Segment& segment_;
    SegmentBoxDistance distance_;
    double range_;
    IndexRange columns_;
    double slack_ = limits::position;
    double nearestAlong_ = -1;
    std::int64_t nearestColumn_ = 0;
};

} // namespace

RangePattern::RangePattern(const Blueprint& blueprint, const Grid& grid, const Tier& tier)
    : grid_(grid, tier.span), shape_(blueprint.shape) {
    double widest = 0;
    for (auto lod = static_cast<Level>(tier.firstLod); tier.has(lod) && lod <= blueprint.ranges.size(); ++lod) {
        const std::optional<double>& range = blueprint.ranges[lod - 1];
        widest = std::max(widest, range.value_or(0));
        if (range && *range > 0) {
            radii_.push_back({*range, lod, false, {grid_, shape_, *range}});
        }
        if (range && blueprint.cushion > 0) {
            radii_.push_back({*range + blueprint.cushion, lod, true, {grid_, shape_, *range + blueprint.cushion}});
        }
    }

    Vec3 across{1, 1, 1};
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        across[dimension] = grid_.axis(dimension).mostBlocksIn(2 * (widest + blueprint.cushion));
    }
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const double face = across.x * across.y * across.z / across[dimension];
        cellsPerMetre_[grid.component(dimension)] =
            face * static_cast<double>(grid_.axis(dimension).count()) / grid.axis(dimension).length();
    }
}

Segment RangePattern::limitLength(const Segment& segment) const {
    if (segment.from == segment.to) {
        return segment;
    }
    const Vec3 ahead = segment.to - segment.from;
    const double added = dot({std::abs(ahead.x), std::abs(ahead.y), std::abs(ahead.z)}, cellsPerMetre_);
    return added <= limits::cellsPerPattern
               ? segment
               : Segment{segment.from, segment.from + ahead * (limits::cellsPerPattern / added)};
}

bool RangePattern::isStale(const RangeCells& cells, const Segment& segment) const {
    if (cells.slack < 0) {
        return segment.from != segment.to || !contains(cells.idle, segment.from);
    }
    const auto between = [this](const Vec3& a, const Vec3& b) {
        return combine(shape_, {std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)});
    };
    return std::max(between(segment.from, cells.segment.from), between(segment.to, cells.segment.to)) > cells.slack;
}

void RangePattern::measure(Radius& radius, const Segment& segment, const EndlessCell& cell, RangeCells& cells) {
    if (segment.from == segment.to) {
        cells.slack = -1;
        cells.idle = radius.fromPoint.run(segment.from, cell, blocks_);
        return;
    }
    cells.segment = segment;
    cells.slack = RangeScan(grid_, segment, shape_, radius.metres).run(blocks_);
    cells.idle = {};
}

bool RangePattern::follow(const Segment& wholeSegment, const EndlessCell& cell, std::vector<RangeCells>& cached) {
    const Segment segment = limitLength(wholeSegment);
    cached.resize(radii_.size());
    bool changed = false;
    for (std::size_t index = 0; index < cached.size(); ++index) {
        RangeCells& cells = cached[index];
        if (isStale(cells, segment)) {
            measure(radii_[index], segment, cell, cells);
            if (blocks_ != cells.blocks) {
                cells.blocks = blocks_;
                changed = true;
            }
        }
    }
    return changed;
}

bool RangePattern::wouldChange(const Segment& wholeSegment, const EndlessCell& cell,
                               const std::vector<RangeCells>& cached) {
    const Segment segment = limitLength(wholeSegment);
    for (std::size_t index = 0; index < cached.size(); ++index) {
        if (isStale(cached[index], segment)) {
            RangeCells unused;
            measure(radii_[index], segment, cell, unused);
            if (blocks_ != cached[index].blocks) {
                return true;
            }
        }
    }
    return false;
}

const Pattern& RangePattern::patternOf(const std::vector<RangeCells>& cached, std::span<const TileMask> last) {
    result_.clear();
    cushioned_.clear();
    for (std::size_t index = 0; index < cached.size(); ++index) {
        for (const CellBlock& block : cached[index].blocks) {
            addBlock(radii_[index].cushioned ? cushioned_ : result_, block, radii_[index].lod);
        }
    }
    merge(cushioned_);
    applyCushion(last);
    merge(result_);
    keepBestLod(result_);
    return result_;
}

/// Adds worse(last LOD, by ranges + cushion) to the result, of which `keepBestLod` then takes the better.
void RangePattern::applyCushion(std::span<const TileMask> last) {
    auto old = last.begin();
    for (auto wide = cushioned_.begin(); wide != cushioned_.end();) {
        const TileKey key = wide->key;
        while (old != last.end() && old->key < key) {
            ++old;
        }
        Mask had = 0; // at this LOD or a better one
        Mask allowed = 0;
        for (Level lod = 1; lod <= radii_.back().lod; ++lod) {
            if (old != last.end() && old->key == key && old->level == lod) {
                had |= old++->cells;
            }
            if (wide != cushioned_.end() && wide->key == key && wide->level == lod) {
                allowed |= wide++->cells;
            }
            if ((had & allowed) != 0) {
                result_.push_back({key, had & allowed, lod});
            }
        }
    }
}

} // namespace farfield::detail
