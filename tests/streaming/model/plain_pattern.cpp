#include "streaming/model/plain_pattern.h"

#include "farfield/world/facing.h"

namespace farfield::model {
namespace {

/// The generated positions, sizes and velocities put every crossing of a boundary on an even one of these steps.
constexpr int sweepSteps = 144;

EndlessCell nextKey(const PlainGrid& grid, EndlessCell key, const Vec3& position, double cushion) {
    for (int d = 0; d < grid.dimensions; ++d) {
        const double at = position[grid.components[d]];
        if (at < grid.lower(d, key[d]) - cushion || at >= grid.lower(d, key[d] + 1) + cushion) {
            key[d] = grid.cellAt(position)[d];
        }
    }
    return key;
}

/// Every LOD whose test a cell at this offset from the key cell passes.
std::vector<int> lodsAtOffset(const Blueprint& blueprint, const EndlessCell& offset) {
    std::vector<int> lods;
    const auto gap = [&](int d) { return static_cast<double>(std::abs(offset[d])); };
    for (int lod = 1; lod <= std::ssize(blueprint.rings); ++lod) {
        if (combine(blueprint.shape, {gap(0), gap(1), gap(2)}) <= blueprint.rings[lod - 1].value_or(-1)) {
            lods.push_back(lod);
        }
    }
    for (const BlueprintCells& box : blueprint.cells) {
        if (box.offsets().contains(offset)) {
            lods.push_back(box.lod);
        }
    }
    return lods;
}

std::map<CellKey, int> byKeyCells(const PlainContent& content, const Blueprint& blueprint, const Vec3& from,
                                  const Vec3& ahead, EndlessCell key) {
    const PlainGrid& grid = content.grid();
    std::set keys{key};
    for (int step = 1; step <= sweepSteps && ahead != Vec3{}; ++step) {
        const Vec3 far = ahead * step;
        key = nextKey(grid, key, from + Vec3{far.x / sweepSteps, far.y / sweepSteps, far.z / sweepSteps},
                      blueprint.cushion);
        keys.insert(key);
    }
    std::map<CellKey, int> lods;
    constexpr std::int64_t reach = 5;
    const std::int64_t depth = grid.dimensions == 3 ? reach : 0;
    forEachCell({{-reach, -reach, -depth}, {reach, reach, depth}}, [&](const EndlessCell& offset) {
        for (const int lod : lodsAtOffset(blueprint, offset)) {
            for (const EndlessCell& centre : keys) {
                offerLod(lods, content,
                         {centre.row + offset.row, centre.column + offset.column, centre.layer + offset.layer}, lod);
            }
        }
    });
    return lods;
}

double distanceToCell(const PlainGrid& grid, Shape shape, const Vec3& from, const Vec3& ahead,
                      const EndlessCell& cell) {
    Vec3 lower;
    Vec3 upper;
    for (int d = 0; d < grid.dimensions; ++d) {
        lower[d] = grid.lower(d, cell[d]);
        upper[d] = lower[d] + grid.size(d, cell[d]);
    }
    const auto at = [&](double share) {
        Vec3 gaps;
        for (int d = 0; d < grid.dimensions; ++d) {
            const double position = from[grid.components[d]] + ahead[grid.components[d]] * share;
            gaps[d] = std::max({lower[d] - position, position - upper[d], 0.0});
        }
        return combine(shape, gaps);
    };
    double first = 0;
    double last = 1;
    while (ahead != Vec3{} && last - first > 1e-7) {
        const double third = (last - first) / 3;
        if (at(first + third) < at(last - third)) {
            last -= third;
        } else {
            first += third;
        }
    }
    return at(first);
}

std::map<CellKey, int> byRanges(const PlainContent& content, const Blueprint& blueprint, const Vec3& from,
                                const Vec3& ahead, const std::map<CellKey, int>& lastLods) {
    const PlainGrid& grid = content.grid();
    const double reach =
        std::max_element(blueprint.ranges.begin(), blueprint.ranges.end())->value_or(0) + blueprint.cushion + 1;
    Bounds window;
    for (int axis = 0; axis < 3; ++axis) {
        window.min[axis] = from[axis] + std::min(ahead[axis], 0.0) - reach;
        window.max[axis] = from[axis] + std::max(ahead[axis], 0.0) + reach;
    }
    std::map<CellKey, int> lods;
    std::map<CellKey, int> withCushion;
    forEachCell({grid.cellAt(window.min), grid.cellAt(window.max)}, [&](const EndlessCell& cell) {
        if (!grid.includes(cell)) {
            return;
        }
        const double distance = distanceToCell(grid, blueprint.shape, from, ahead, cell);
        for (int lod = 1; lod <= std::ssize(blueprint.ranges); ++lod) {
            const std::optional<double>& range = blueprint.ranges[lod - 1];
            if (range && distance < *range) {
                offerLod(lods, content, cell, lod);
            }
            if (range && distance < *range + blueprint.cushion) {
                offerLod(withCushion, content, cell, lod);
            }
        }
    });
    for (const auto& [block, lod] : withCushion) {
        if (const auto last = lastLods.find(block); last != lastLods.end()) {
            offerLod(lods, content, block.cell, std::max(last->second, lod));
        }
    }
    return lods;
}

/// The generated scales are exact in binary, so nothing needs a tolerance.
Blueprint stretched(Blueprint blueprint, double scale) {
    for (std::optional<int>& ring : blueprint.rings) {
        ring = ring ? std::optional(static_cast<int>(std::ceil(*ring * scale))) : std::nullopt;
    }
    for (std::optional<double>& range : blueprint.ranges) {
        range = range ? std::optional(*range * scale) : std::nullopt;
    }
    return blueprint;
}

} // namespace

double combine(Shape shape, const Vec3& gaps) {
    return shape == Shape::square    ? std::max({gaps.x, gaps.y, gaps.z})
           : shape == Shape::diamond ? gaps.x + gaps.y + gaps.z
                                     : length(gaps);
}

void offerLod(std::map<CellKey, int>& lods, const PlainContent& content, const EndlessCell& cell, int lod) {
    if (content.grid().includes(cell)) {
        int& best = lods.try_emplace(CellKey{0, cell}.inSpan(content.span(lod)), lod).first->second;
        best = std::min(best, lod);
    }
}

void followPlayer(const PlainContent& content, const Blueprint& definition, double rangeScale,
                  const ModelPlayer& player, Viewpoint& view) {
    const PlainGrid& grid = content.grid();
    const Blueprint blueprint = stretched(definition, rangeScale);
    const Vec3& from = player.position;
    const Vec3 ahead = player.velocity * toSeconds(blueprint.lookAhead);
    view.cell = grid.cellAt(from);
    const EndlessCell key = nextKey(grid, view.key.value_or(view.cell), from, blueprint.cushion);
    if (blueprint.ranges.empty() || blueprint.view) {
        view.key = key;
    }
    const auto pattern = [&](const Blueprint& each, const std::map<CellKey, int>& lastLods) {
        return each.ranges.empty() ? byKeyCells(content, each, from, ahead, key)
                                   : byRanges(content, each, from, ahead, lastLods);
    };
    if (!blueprint.view) {
        view.lods = pattern(blueprint, view.lods);
        return;
    }

    view.inFront = pattern(blueprint, view.inFront);
    view.behind = pattern(stretched(blueprint, blueprint.view->behind), view.behind);
    const Cone cone(grid.bounds(key).centre(), player.cone, blueprint.view->angle,
                    grid.components[0] == 1 ? Axes::xy : Axes::xz);
    view.lods.clear();
    for (const bool inside : {true, false}) {
        for (const auto& [block, lod] : inside ? view.inFront : view.behind) {
            const bool underfoot = nameOfBlock(view.cell, block.span) == block.cell;
            if ((underfoot || cone.touches(grid.bounds(block.cell, block.span))) == inside) {
                view.lods[block] = lod;
            }
        }
    }
}

} // namespace farfield::model
