#pragma once

#include "farfield/world/definition.h"

#include <rapidcheck.h>

#include <array>

// Generators for use inside a RapidCheck property. Lengths are multiples of 5 m, so that positions often lie exactly
// on boundaries, and all arithmetic on them is exact.
namespace farfield::model {

inline constexpr int lodCount = 4;
inline constexpr int blueprintCount = 3;
inline constexpr int regionCount = 2;

/// Both ends are included.
inline int pick(int min, int max) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(min, max + 1));
}
template <class List>
int pickIndex(const List& list) {
    return pick(0, static_cast<int>(list.size()) - 1);
}
inline bool oneIn(int count) {
    return pick(1, count) == count;
}

inline Vec3 randomOffset(int steps) {
    return Vec3{1.0 * pick(-steps, steps), 1.0 * pick(-steps, steps), 1.0 * pick(-steps, steps)} * 5;
}
inline Vec3 randomPosition() {
    return randomOffset(50) + Vec3{150, 100, 150};
}
inline Vec3 randomVelocity() {
    return oneIn(2) ? randomOffset(3) * 12 : Vec3{};
}

inline CellBox randomBox(int first, int last) {
    const auto range = [](int start) { return IndexRange{start, start + pick(0, 2)}; };
    return {range(pick(first, last)), range(pick(first, last)), range(pick(std::min(first, 0), 1))};
}

inline AxisSizes randomSizes() {
    AxisSizes sizes{pick(1, 20), 10.0 * pick(5, 10)};
    for (int left = oneIn(3) ? pick(1, 5) : 0; left > 0; --left) {
        sizes.each.push_back(10.0 * pick(4, 12));
    }
    return sizes;
}

inline LodGroup randomLod() {
    LodGroup lod{.bytes = pick(1, 9), .chunks = pick(1, 3)};
    lod.pool = {static_cast<PoolKind>(pick(0, 2)), pick(0, 5), static_cast<Metric>(pick(0, 1)),
                std::chrono::milliseconds(100 * pick(1, 9))};
    if (lod.pool.kind == PoolKind::lru || oneIn(2)) {
        lod.pool.capacity = pick(0, 12);
    }
    for (int left = pick(0, 3); left > 0; --left) {
        lod.overrides.push_back({randomBox(1, 3),
                                 oneIn(2) ? std::optional<Bytes>(pick(10, 30)) : std::nullopt,
                                 {},
                                 oneIn(2) ? std::optional(pick(1, 4)) : std::nullopt});
    }
    return lod;
}

/// The spans may be too large for the grid, until `fitSpans`.
inline void setRandomSpans(Grouping& grouping) {
    constexpr std::array steps{1, 2, 2, 2, 1, 4, 4, 8, 16};
    // Small blocks are split and merged more often, so most groupings have only the first steps.
    const int lastStep = oneIn(3) ? 8 : 3;
    int span = 1;
    for (std::size_t lod = 1; lod < grouping.lods.size(); ++lod) {
        const int step = steps[pick(0, lastStep)];
        span *= step;
        grouping.lods[lod].span = step == 1 && oneIn(2) ? std::nullopt : std::optional(span);
    }
}

/// Makes the spans valid, and the blocks small enough to be checked cell by cell. Endless axes grow to whole blocks.
inline void fitSpans(World& world) {
    constexpr std::int64_t mostCells = 256;
    for (Grouping& grouping : world.groupings) {
        GridDefinition& grid = grouping.grid;
        const EndlessAxes endless = grid.endless.value_or(world.endless);
        std::vector<std::pair<AxisSizes*, bool>> axes{{&grid.rows, endless.rows}, {&grid.columns, endless.columns}};
        if (grid.axes == Axes::xyz && grid.layers) {
            axes.emplace_back(&*grid.layers, endless.layers);
        }
        const auto cellsOfBlock = [&axes](std::int64_t span) {
            std::int64_t cells = 1;
            for (const auto& [sizes, isEndless] : axes) {
                cells *= isEndless ? span : std::min(span, sizes->cellCount());
            }
            return cells;
        };
        int largest = 1;
        for (LodGroup& lod : grouping.lods) {
            if (lod.span) {
                int span = std::clamp(*lod.span, largest, 16 * largest);
                while (cellsOfBlock(span) > mostCells) {
                    span /= 2;
                }
                lod.span = largest = span;
            }
        }
        for (const auto& [sizes, isEndless] : axes) {
            while (isEndless && sizes->cellCount() % largest != 0) {
                if (sizes->each.empty()) {
                    ++sizes->count;
                } else {
                    sizes->each.push_back(sizes->each[sizes->each.size() / 2]);
                }
            }
        }
    }
}

inline Grouping randomGrouping(int index) {
    Grouping grouping{std::to_string(index),
                      {oneIn(5)   ? Axes::xyz
                       : oneIn(4) ? Axes::xy
                                  : Axes::xz,
                       randomSizes(), randomSizes(), randomSizes()}};
    if (oneIn(2)) {
        grouping.grid.origin = randomOffset(30);
        grouping.grid.endless = {oneIn(2), oneIn(2), oneIn(2)};
    }
    for (int left = pick(0, 2); left > 0; --left) {
        grouping.grid.disabled.push_back(randomBox(1, 6));
    }
    for (int lod = 0; lod < lodCount; ++lod) {
        grouping.lods.push_back(randomLod());
    }
    return grouping;
}

inline Blueprint randomBlueprint(int index) {
    Blueprint blueprint{.name = std::to_string(index),
                        .shape = static_cast<Shape>(pick(0, 2)),
                        .cushion = oneIn(2) ? 5.0 * pick(1, 14) : 0,
                        .lookAhead = std::chrono::seconds(oneIn(3) ? 1 : 0)};
    const int kind = pick(0, 2);
    // Most real blueprints reach farther with each LOD, which is what makes a moving player split and merge blocks.
    const bool widens = oneIn(2);
    int ring = 0;
    for (int left = pick(1, lodCount); left > 0; --left) {
        if (kind == 0) {
            blueprint.rings.push_back(oneIn(5) ? std::nullopt : std::optional(widens ? ring++ : pick(0, 2)));
        } else if (kind == 1) {
            // The model finds the distance from a swept way only nearly, so such ranges stay clear of ties.
            const double range =
                5.0 * (widens ? 8 * ring++ + pick(0, 8) : pick(0, 24)) + (blueprint.lookAhead.count() > 0 ? 0.3719 : 0);
            blueprint.ranges.push_back(oneIn(5) ? std::nullopt : std::optional(range));
        } else {
            blueprint.cells.push_back({randomBox(-3, 1), pick(1, lodCount)});
        }
    }
    return blueprint;
}

inline Region randomRegion(int index, int groupings) {
    Region region{std::to_string(index), oneIn(3), pick(-1, 1)};
    for (int left = pick(0, 3); left > 0; --left) {
        region.cells.push_back({randomBox(-2, 8), std::to_string(pick(0, groupings - 1)), pick(1, lodCount)});
    }
    return region;
}

inline KeepAlive randomKeepAlive(int groupings) {
    return {"keep-alive",
            std::to_string(pick(0, groupings - 1)),
            pick(1, lodCount),
            randomPosition(),
            oneIn(3) ? Bounds{} : Bounds{randomOffset(8) - Vec3{20, 20, 20}, randomOffset(8) + Vec3{20, 20, 20}},
            5.0 * pick(0, 20)};
}

/// About half of these worlds have spans.
inline World randomWorld() {
    const bool hasSpans = oneIn(2);
    World world{.origin = randomOffset(10), .endless = {oneIn(2), oneIn(2), oneIn(2)}};
    world.budget = {oneIn(3) ? std::optional<Bytes>(pick(0, 400)) : std::nullopt, oneIn(2) ? pick(1, 6) : 40,
                    oneIn(3) ? std::optional(pick(1, 8)) : std::nullopt};
    const int groupings = pick(1, 2);
    for (int index = 0; index < groupings; ++index) {
        world.groupings.push_back(randomGrouping(index));
        if (hasSpans && (index == 0 || oneIn(2))) {
            setRandomSpans(world.groupings.back());
        }
    }
    fitSpans(world);
    for (int index = 0; index < blueprintCount; ++index) {
        world.blueprints.push_back(randomBlueprint(index));
    }
    for (int index = 0; index < regionCount; ++index) {
        world.regions.push_back(randomRegion(index, groupings));
    }
    return world;
}

} // namespace farfield::model
