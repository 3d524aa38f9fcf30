#include "farfield/editing/lod_proposal.h"

#include "farfield/csv/units.h"
#include "farfield/editing/spans.h"
#include "farfield/formats/values.h"
#include "farfield/world/block_grid.h"
#include "farfield/world/limits.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/text.h"
#include "farfield/world/validation.h"

#include <bit>

namespace farfield {
namespace {

/// A LOD reaches this many of its own blocks from the player, which gives it about 25 sets on a flat grid.
constexpr double blocksInRange = 2;
/// A block loads all its objects, so theirs are smaller, and reach less far past the range.
constexpr double objectBlocksInRange = 4;
/// An object is kept within this many times its size, where it is about 8 pixels of 1,000 across.
constexpr double sizesInSight = 128;
/// The last LOD reaches up to this much further than its turn, to spare a thin one after it.
constexpr double lastLodStretch = 1.25;

double toThreeDigits(double value) {
    const double digits = 2 - std::floor(std::log10(value));
    const double scale = std::pow(10.0, std::abs(digits));
    return digits > 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

/// The furthest that two places of the grid are apart.
double diagonalOf(const Grid& grid) {
    return grid.repeats() ? limits::position : length(grid.bounds(grid.all()).size());
}

/// Ranges that double from `nearest`, and end at `distance`.
std::vector<double> doublingRanges(double nearest, double distance, const Grid& grid) {
    std::vector<double> ranges;
    const double useful = std::min(distance, diagonalOf(grid));
    for (int doublings = 0; doublings + 1 < limits::lods && std::ldexp(nearest, doublings) * lastLodStretch < useful;
         ++doublings) {
        ranges.push_back(std::ldexp(nearest, doublings));
    }
    ranges.push_back(distance);
    return ranges;
}

/// A given number of ranges, each the same multiple of the one before.
std::vector<double> spreadRanges(double nearest, double distance, int count) {
    const double first = std::min(nearest, distance / count);
    std::vector<double> ranges;
    for (int index = 0; index + 1 < count; ++index) {
        ranges.push_back(toThreeDigits(first * std::pow(distance / first, 1.0 * index / (count - 1))));
    }
    ranges.push_back(distance);
    return ranges;
}

void nameLods(std::vector<LodGroup>& lods) {
    for (std::size_t index = 0; index < lods.size(); ++index) {
        lods[index].name = lods.size() == 3 ? "middle" : text::join("middle-", index);
    }
    lods.back().name = "far";
    lods.front().name = "near";
}

/// Terrain and placeholders.
LodProposal proposeEvenLods(const Grouping& grouping, const Grid& grid, const LodRequest& request) {
    const double cell = usualCellWidth(grid);
    const double longest = std::max(grid.rows().length(), grid.columns().length());
    const double distance = request.viewDistance.value_or(toThreeDigits(std::clamp(longest / 2, cell, 32 * cell)));
    const double nearest = toThreeDigits(blocksInRange * cell);
    const std::vector<double> ranges =
        request.resolutions.empty() ? doublingRanges(nearest, distance, grid)
                                    : spreadRanges(nearest, distance, static_cast<int>(request.resolutions.size()));
    LodProposal proposal{.blueprint = {.ranges = {ranges.begin(), ranges.end()},
                                       .shape = Shape::circle,
                                       .cushion = toThreeDigits(std::min(cell, ranges.front()) / 8)}};
    std::vector<int> spans;
    for (std::size_t index = 0; index < ranges.size(); ++index) {
        const double wanted =
            request.resolutions.empty() ? std::exp2(index) : std::min(ranges[index], diagonalOf(grid)) / nearest;
        spans.push_back(index == 0 ? 1 : nearestSpan(wanted, spans.back(), grid));
        // Where a span cannot grow, its sets get coarser instead.
        const double fineness = std::min(spans.back() / wanted, 1.0);
        LodGroup& lod = proposal.lods.emplace_back();
        if (!request.resolutions.empty()) {
            lod.resolution = request.resolutions[index];
        } else if (grouping.hasTerrain()) {
            lod.resolution = std::max(static_cast<int>(proposedResolution * fineness), 1);
        }
        if (!grouping.lods.empty()) {
            if (const std::optional<Bytes> bytes = (index == 0 ? grouping.lods.front() : grouping.lods.back()).bytes) {
                lod.bytes = static_cast<Bytes>(std::ceil(static_cast<double>(*bytes) * fineness * fineness));
            }
        }
    }
    assignSpans(proposal.lods, spans);
    for (std::size_t index = 0; index < ranges.size(); ++index) {
        // A set is let go up to a block of the next LOD past its range. The pool keeps it one block further.
        const double cells = std::ceil(std::min(ranges[index], diagonalOf(grid)) / cell - 0.01) +
                             spans[std::min(index + 1, spans.size() - 1)] + spans[index];
        proposal.lods[index].pool = {.kind = PoolKind::distance,
                                     .distance = static_cast<int>(std::min<double>(cells, limits::cellsPerAxis)),
                                     .interval = std::chrono::seconds(2)};
    }
    return proposal;
}

/// An object's corner can be 1.8 times its size from its position, and it must be there before a player is.
double nearObjectRange(double cell, const ObjectSizes& sizes, double leastCells) {
    return cell * std::clamp(std::ceil(2 * sizes.largest / cell), leastCells, 256.0);
}

/// A far LOD is worth having only if it is lighter, by leaving out the smaller objects or by simpler assets. It is too
/// near for blocks to save sets.
LodProposal proposeNearbyObjects(const Grid& grid, const ObjectSizes& sizes) {
    const double cell = usualCellWidth(grid);
    const double cut = std::exp2(std::ceil(std::log2(std::max(sizes.median * 1.01, 1e-3))));
    const LodGroup far{.minSize = cut <= sizes.largest ? cut : 0, .simplify = sizes.hasSimpler ? 1 : 0};
    if (far == LodGroup{}) {
        return {{{}}, {.ranges = {nearObjectRange(cell, sizes, 3)}, .cushion = cell / 8}};
    }
    const double near = nearObjectRange(cell, sizes, 2);
    return {{{}, far}, {.ranges = {near, 2 * near}, .cushion = cell / 8}};
}

LodProposal proposeDistantObjects(const Grouping& grouping, const Grid& grid, const ObjectSizes& sizes,
                                  double distance) {
    const double cell = usualCellWidth(grid);
    const double near = std::max(std::min(2 * cell, distance), nearObjectRange(cell, sizes, 0));
    const std::vector<double> ranges = doublingRanges(near, std::max(distance, near), grid);
    LodProposal proposal{{{}}, {.ranges = {ranges.front()}, .cushion = std::min(cell, near) / 8}};
    std::vector<int> spans{1};
    for (std::size_t index = 1; index < ranges.size(); ++index) {
        const double least = std::min(ranges[index - 1] / sizesInSight, sizes.alwaysSeen);
        if (least > sizes.largest) {
            break;
        }
        const LodGroup lod{.minSize = least > sizes.smallest ? least : 0, .simplify = sizes.hasSimpler ? 1 : 0};
        const int span = spanForRange(ranges[index], spans.back(), grouping, grid);
        if (lod == proposal.lods.back() && span == spans.back()) {
            proposal.blueprint.ranges.back() = ranges[index];
        } else {
            proposal.lods.push_back(lod);
            proposal.blueprint.ranges.emplace_back(ranges[index]);
            spans.push_back(span);
        }
    }
    assignSpans(proposal.lods, spans);
    return proposal;
}

/// A LOD's sets lie in the next LOD's blocks that its range touches. After a teleport they can all wait there for the
/// sets that replace them, so they count twice.
Bytes mostSetBytes(const Grouping& grouping, const Grid& grid, const Blueprint& blueprint) {
    double bytes = 0;
    const int lods = static_cast<int>(grouping.lods.size());
    for (int lod = 1; lod <= lods; ++lod) {
        const int span = grouping.span(lod);
        const int outer = grouping.span(std::min(lod + 1, lods));
        const double across = 2 * (blueprint.ranges[lod - 1].value_or(0) + blueprint.cushion);
        double sets = 1;
        for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
            const Axis& axis = grid.axis(dimension);
            const double along = BlockAxis(axis, outer).mostBlocksIn(across) * outer / span;
            sets *= axis.endless() ? along : std::min(along, static_cast<double>(BlockAxis(axis, span).count()));
        }
        bytes += 2 * sets * static_cast<double>(usualBytes(grouping, grouping.lods[lod - 1]));
    }
    return static_cast<Bytes>(std::min(bytes, 1e18));
}

} // namespace

Result<LodProposal> proposeLods(const World& world, const Grouping& grouping, const LodRequest& request) {
    if (const double distance = request.viewDistance.value_or(1);
        !(distance >= limits::smallestCell && distance <= limits::position)) {
        return Error{"the view distance must be from 1 mm to 10^12 m"};
    }
    if (std::ssize(request.resolutions) > limits::lods) {
        return Error{text::join("a grouping has at most ", limits::lods, " LODs")};
    }
    const Grid grid(world, grouping.grid);
    LodProposal proposal;
    if (!request.objects) {
        proposal = proposeEvenLods(grouping, grid, request);
    } else if (request.viewDistance) {
        proposal = proposeDistantObjects(grouping, grid, *request.objects, *request.viewDistance);
    } else {
        proposal = proposeNearbyObjects(grid, *request.objects);
    }
    nameLods(proposal.lods);
    Grouping proposed = grouping;
    proposed.lods = proposal.lods;
    if (incompatibility(proposal.blueprint, proposed, grid)) {
        return Error{text::join("a view distance of ", distanceText(viewDistanceOf(proposal.blueprint, grid)),
                                " would take more than 4 million sets, since no span here can be above ",
                                proposed.largestSpan(), "; choose a shorter one, or larger cells")};
    }
    proposal.memory = mostSetBytes(proposed, grid, proposal.blueprint);
    return proposal;
}

int spanForRange(double range, int before, const Grouping& grouping, const Grid& grid) {
    const double blocks = grouping.source.kind == SourceKind::objects ? objectBlocksInRange : blocksInRange;
    return nearestSpan(std::min(range, diagonalOf(grid)) / blocks / usualCellWidth(grid), before, grid);
}

Bytes budgetFor(Bytes needed) {
    const Bytes wanted = std::clamp(needed + needed / 4, Bytes{64} << 20, Bytes{1} << 50);
    const Bytes power = std::bit_ceil(wanted);
    return wanted <= power / 4 * 3 ? power / 4 * 3 : power;
}

Result<double> parseViewDistance(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    const std::size_t unitStart = text.find_last_of("0123456789. ") + 1;
    const std::string_view unit = text.substr(unitStart);
    const Result<double> number = parseNumber(text.substr(0, unitStart));
    const std::optional<UnitFactor> factor = unit.empty() ? UnitFactor{} : findUnit(Measure::length, unit);
    if (!number || !factor) {
        return Error{
            text::join("write a length such as 40km, in ", unitExamples(Measure::length), ", not ", text::quote(text))};
    }
    const double metres = factor->apply(*number);
    return metres >= limits::smallestCell && metres <= limits::position
               ? Result(metres)
               : Error{"it must be from 1 mm to 10^12 m, not " + text::quote(text)};
}

std::string distanceText(double metres) {
    const bool isFar = metres >= 1000;
    return text::join(metres > 0 ? toThreeDigits(isFar ? metres / 1000 : metres) : 0.0, isFar ? " km" : " m");
}

std::optional<double> reachOf(const Blueprint& blueprint, const Grid& grid, int lod) {
    if (lod <= std::ssize(blueprint.ranges)) {
        return blueprint.ranges[lod - 1];
    }
    double cells = lod <= std::ssize(blueprint.rings) ? blueprint.rings[lod - 1].value_or(-1) : -1;
    for (const BlueprintCells& box : blueprint.cells) {
        if (box.lod == lod) {
            const auto furthest = std::max({-box.rows.min, box.rows.max, -box.columns.min, box.columns.max});
            cells = std::max(cells, static_cast<double>(furthest));
        }
    }
    return cells >= 0 ? std::optional(cells * usualCellWidth(grid)) : std::nullopt;
}

double viewDistanceOf(const Blueprint& blueprint, const Grid& grid) {
    double distance = 0;
    for (int lod = 1; lod <= limits::lods; ++lod) {
        distance = std::max(distance, reachOf(blueprint, grid, lod).value_or(0));
    }
    return distance;
}

} // namespace farfield
