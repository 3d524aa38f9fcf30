#include "range_pattern.h"

namespace farfield::detail {
namespace {

/// Finds the cells within a range of a way, and how near to coming or going any cell is.
class DiscSurvey {
public:
    DiscSurvey(const Grid& grid, const Way& way, Shape shape, double range)
        : grid_(grid), way_(way), ruler_(grid, way, shape), range_(range), columns_(candidates(1)) {}

    /// Returns the slack.
    double run(std::vector<CellBlock>& blocks) {
        blocks.clear();
        const IndexRange rows = candidates(0);
        const IndexRange layers = grid_.dimensions() == 3 ? candidates(2) : IndexRange{};
        IndexRange run = columns_;
        for (std::int64_t layer = layers.min; layer <= layers.max; ++layer) {
            if (grid_.dimensions() == 3) {
                ruler_.setSlab(2, layer);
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
        // Less what rounding can add to a distance this far from zero.
        return std::max(0.0, slack_ - 1e-14 * (length(way_.from) + length(way_.to)) - 1e-9);
    }

private:
    /// The indices that the range might reach, and one more on each side to measure the slack by.
    IndexRange candidates(int dimension) const {
        const Axis& axis = grid_.axis(dimension);
        const double from = way_.from[grid_.component(dimension)];
        const double to = way_.to[grid_.component(dimension)];
        return {axis.clamp(axis.indexAt(std::min(from, to) - range_) - 1),
                axis.clamp(axis.indexAt(std::max(from, to) + range_) + 1)};
    }

    bool inRange(std::int64_t column) {
        ruler_.setSlab(1, column);
        const double distance = ruler_.boundAgainst(range_);
        slack_ = std::min(slack_, std::abs(distance - range_));
        return distance < range_;
    }

    /// Along a row the distance falls and then rises, so the cells in range are one run. `run` comes as the last
    /// row's, whose ends are a good guess.
    bool findRun(std::int64_t row, IndexRange& run) {
        ruler_.setSlab(0, row);
        ruler_.clearSlab(1);
        const Ruler::Nearest toRow = ruler_.against(range_);
        if (toRow.distance >= range_) {
            slack_ = std::min(slack_, toRow.distance - range_);
            return false;
        }
        if (toRow.when != nearestWhen_) {
            nearestWhen_ = toRow.when;
            nearestColumn_ = grid_.columns().clamp(grid_.columns().indexAt(ruler_.positionAt(1, toRow.when)));
        }
        const std::int64_t west = walkToEnd(std::min(run.min, nearestColumn_), columns_.min, -1);
        if (west > nearestColumn_) {
            return false;
        }
        run = {west, walkToEnd(std::max(run.max, nearestColumn_), columns_.max, 1)};
        return true;
    }

    /// The last column in range in one direction from the nearest; one short of the nearest if not even that is.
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

    const Grid& grid_;
    const Way& way_;
    Ruler ruler_;
    double range_;
    IndexRange columns_;
    double slack_ = limits::position;
    double nearestWhen_ = -1;
    std::int64_t nearestColumn_ = 0;
};

} // namespace

RangePattern::RangePattern(const Blueprint& blueprint, const Grid& grid) : grid_(grid), shape_(blueprint.shape) {
    Level lod = 0;
    for (const std::optional<double>& range : blueprint.ranges) {
        ++lod;
        if (range && *range > 0) {
            radii_.push_back({*range, lod, false});
        }
        if (range && blueprint.cushion > 0) {
            radii_.push_back({*range + blueprint.cushion, lod, true});
        }
    }

    const double widest = std::max_element(blueprint.ranges.begin(), blueprint.ranges.end())->value_or(0);
    Vec3 across{1, 1, 1};
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        across[dimension] = grid.axis(dimension).mostCellsIn(2 * (widest + blueprint.cushion));
    }
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        const double face = across.x * across.y * across.z / across[dimension];
        cellsPerMetre_[grid.component(dimension)] = face * static_cast<double>(axis.count()) / axis.length();
    }
}

Way RangePattern::cutShort(const Way& way) const {
    const Vec3 ahead = way.to - way.from;
    const double added = dot({std::abs(ahead.x), std::abs(ahead.y), std::abs(ahead.z)}, cellsPerMetre_);
    return added <= limits::cellsPerPattern ? way : Way{way.from, way.from + ahead * (limits::cellsPerPattern / added)};
}

bool RangePattern::follow(const Way& wholeWay, std::vector<Disc>& discs) {
    const Way way = cutShort(wholeWay);
    const auto between = [this](const Vec3& a, const Vec3& b) {
        return combine(shape_, {std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(a.z - b.z)});
    };
    discs.resize(radii_.size());
    bool changed = false;
    for (std::size_t place = 0; place < discs.size(); ++place) {
        Disc& disc = discs[place];
        if (std::max(between(way.from, disc.way.from), between(way.to, disc.way.to)) > disc.slack) {
            disc.way = way;
            disc.slack = DiscSurvey(grid_, way, shape_, radii_[place].metres).run(blocks_);
            if (blocks_ != disc.blocks) {
                disc.blocks = blocks_;
                changed = true;
            }
        }
    }
    return changed;
}

const Pattern& RangePattern::patternOf(const std::vector<Disc>& discs, std::span<const Patch> last) {
    result_.clear();
    cushioned_.clear();
    for (std::size_t place = 0; place < discs.size(); ++place) {
        for (const CellBlock& block : discs[place].blocks) {
            addBlock(radii_[place].cushioned ? cushioned_ : result_, block, radii_[place].lod);
        }
    }
    merge(cushioned_);
    applyCushion(last);
    merge(result_);
    keepBestLod(result_);
    return result_;
}

/// Adds worse(last LOD, by ranges + cushion) to the result, of which `keepBestLod` then takes the better.
void RangePattern::applyCushion(std::span<const Patch> last) {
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
