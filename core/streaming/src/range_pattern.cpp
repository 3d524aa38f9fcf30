#include "range_pattern.h"

namespace farfield::detail {
namespace {

/// Measures from a way to a box, in a blueprint's shape, along the grid's dimensions.
class Ruler {
public:
    Ruler(const Grid& grid, const Way& way, Shape shape) : grid_(grid), shape_(shape), still_(way.from == way.to) {
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            const int component = grid.component(dimension);
            start_[dimension] = way.from[component];
            step_[dimension] = way.to[component] - way.from[component];
        }
    }

    /// Until an axis is set, the box is unbounded along it.
    void setSlab(int dimension, std::int64_t index) {
        lower_[dimension] = grid_.axis(dimension).lowerEdge(index);
        upper_[dimension] = grid_.axis(dimension).lowerEdge(index + 1);
    }

    struct Nearest {
        double distance = 0;
        double when = 0;
    };

    /// The distance is convex along the way, so its least value lies at an end, where the way meets one of the box's
    /// planes, or at a turning point between two of those.
    Nearest nearest() const {
        Nearest best{distanceAt(0), 0};
        if (still_) {
            return best;
        }
        std::array<double, 8> stops{0, 1, 1, 1, 1, 1, 1, 1};
        std::size_t count = 1;
        for (int dimension = 0; dimension < 3; ++dimension) {
            for (const double plane : {lower_[dimension], upper_[dimension]}) {
                const double when = step_[dimension] == 0 ? 0 : (plane - start_[dimension]) / step_[dimension];
                if (when > 0 && when < 1) {
                    stops[count++] = when;
                }
            }
        }
        std::sort(stops.begin(), stops.end());
        for (std::size_t at = 0; at < count; ++at) {
            consider(best, stops[at + 1]);
            considerTurningPoints(best, stops[at], stops[at + 1]);
        }
        return best;
    }

    double positionAt(int dimension, double when) const { return start_[dimension] + step_[dimension] * when; }

private:
    Vec3 gapsAt(double when) const {
        Vec3 gaps;
        for (int dimension = 0; dimension < 3; ++dimension) {
            const double at = positionAt(dimension, when);
            gaps[dimension] = std::max({lower_[dimension] - at, at - upper_[dimension], 0.0});
        }
        return gaps;
    }

    double distanceAt(double when) const {
        const Vec3 gaps = gapsAt(when);
        if (shape_ == Shape::circle) {
            return length(gaps);
        }
        return shape_ == Shape::square ? std::max({gaps.x, gaps.y, gaps.z}) : gaps.x + gaps.y + gaps.z;
    }

    void consider(Nearest& best, double when) const {
        if (const double distance = distanceAt(when); distance < best.distance) {
            best = {distance, when};
        }
    }

    /// Between `first` and `last`, each gap changes at a steady rate.
    void considerTurningPoints(Nearest& best, double first, double last) const {
        const Vec3 gaps = gapsAt(first);
        const Vec3 change = gapsAt(last) - gaps;
        const auto considerShare = [&](double numerator, double denominator) {
            const double share = denominator == 0 ? 0 : numerator / denominator;
            if (share > 0 && share < 1) {
                consider(best, first + (last - first) * share);
            }
        };
        if (shape_ == Shape::circle) {
            considerShare(-(gaps.x * change.x + gaps.y * change.y + gaps.z * change.z),
                          change.x * change.x + change.y * change.y + change.z * change.z);
        } else if (shape_ == Shape::square) {
            for (int a = 0; a < 3; ++a) {
                const int b = (a + 1) % 3;
                considerShare(gaps[b] - gaps[a], change[a] - change[b]);
            }
        }
    }

    static constexpr double far = std::numeric_limits<double>::infinity();

    const Grid& grid_;
    Shape shape_;
    bool still_;
    // Each by dimension, not by world axis.
    Vec3 start_;
    Vec3 step_;
    Vec3 lower_{-far, -far, -far};
    Vec3 upper_{far, far, far};
};

/// The indices that a range might reach along a dimension, and one more on each side to measure the slack by.
IndexRange candidates(const Grid& grid, int dimension, const Way& way, double range) {
    if (dimension >= grid.dimensions()) {
        return {};
    }
    const Axis& axis = grid.axis(dimension);
    const double from = way.from[grid.component(dimension)];
    const double to = way.to[grid.component(dimension)];
    return {axis.clamp(axis.indexAt(std::min(from, to) - range) - 1),
            axis.clamp(axis.indexAt(std::max(from, to) + range) + 1)};
}

} // namespace

RangePattern::RangePattern(const Blueprint& blueprint, const Grid& grid) : blueprint_(blueprint), grid_(grid) {
    const double widest = std::max_element(blueprint.ranges.begin(), blueprint.ranges.end())->value_or(0);
    double cells = 1;
    double narrowest = limits::cellsPerPattern;
    double smallestCell = limits::position;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const Axis& axis = grid.axis(dimension);
        const double across = axis.mostCellsIn(2 * (widest + blueprint.cushion));
        cells *= across;
        narrowest = std::min(narrowest, across);
        smallestCell = std::min(smallestCell, axis.length() / static_cast<double>(axis.count()));
    }
    double steps = std::max(0.0, limits::cellsPerPattern - cells) / (cells / narrowest);
    if (grid.dimensions() == 3) {
        steps = std::min(steps, 2000.0); // every row of every layer along the way is measured
    }
    longestSweep_ = steps * smallestCell;
}

const Pattern& RangePattern::along(const Way& way, std::span<const Patch> last) {
    slack_ = limits::position;
    draw(result_, way, 0);
    if (blueprint_.cushion > 0) {
        draw(cushioned_, way, blueprint_.cushion);
        applyCushion(last);
    }
    keepBestLod(result_);
    // What rounding can add to a distance this far from zero.
    slack_ -= 1e-14 * (length(way.from) + length(way.to)) + 1e-9;
    return result_;
}

bool RangePattern::within(double distance, double range) {
    slack_ = std::min(slack_, std::abs(distance - range));
    return distance < range;
}

void RangePattern::draw(Pattern& pattern, const Way& way, double extra) {
    pattern.clear();
    for (std::size_t place = 0; place < blueprint_.ranges.size(); ++place) {
        const std::optional<double>& given = blueprint_.ranges[place];
        if (!given || *given + extra == 0) {
            continue;
        }
        const double range = *given + extra;
        const IndexRange rows = candidates(grid_, 0, way, range);
        const IndexRange layers = candidates(grid_, 2, way, range);
        const IndexRange columns = candidates(grid_, 1, way, range);
        for (std::int64_t layer = layers.min; layer <= layers.max; ++layer) {
            for (std::int64_t row = rows.min; row <= rows.max; ++row) {
                const CellBlock strip{{row, columns.min, layer}, {row, columns.max, layer}};
                addBlock(pattern, reached(strip, way, range), static_cast<int>(place) + 1);
            }
        }
    }
    merge(pattern);
}

/// Along a row the distance falls and then rises, so the cells in range are one run around the nearest.
CellBlock RangePattern::reached(const CellBlock& strip, const Way& way, double range) {
    Ruler ruler(grid_, way, blueprint_.shape);
    ruler.setSlab(0, strip.min.row);
    if (grid_.dimensions() == 3) {
        ruler.setSlab(2, strip.min.layer);
    }
    const Ruler::Nearest toRow = ruler.nearest();
    const auto inRange = [&](std::int64_t column) {
        ruler.setSlab(1, column);
        return within(ruler.nearest().distance, range);
    };
    const CellBlock nothing{{1, 1, 1}, {0, 0, 0}};
    if (toRow.distance >= range) {
        within(toRow.distance, range);
        return nothing;
    }
    const std::int64_t nearest = grid_.columns().clamp(grid_.columns().indexAt(ruler.positionAt(1, toRow.when)));
    if (!inRange(nearest)) {
        return nothing;
    }
    const auto lastInRange = [&](std::int64_t outside) {
        std::int64_t inside = nearest;
        while (std::abs(outside - inside) > 1) {
            const std::int64_t middle = inside + (outside - inside) / 2;
            (inRange(middle) ? inside : outside) = middle;
        }
        return inside;
    };
    CellBlock run = strip;
    run.min.column = lastInRange(strip.min.column - 1);
    run.max.column = lastInRange(strip.max.column + 1);
    return run;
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
        for (Level lod = 1; lod <= blueprint_.ranges.size(); ++lod) {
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
    merge(result_);
}

} // namespace farfield::detail
