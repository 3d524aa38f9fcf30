// A `ranges` player is measured again only when it leaves a box. Small steps find a box that is too large.
#include "farfield/streaming/engine.h"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace farfield::testing {
namespace {

struct Course {
    Axes axes = Axes::xz;
    Shape shape = Shape::circle;
    bool endless = false;
};

constexpr std::array smallStepRanges{23.0, 70.0};
constexpr int coarseSpan = 4;

World unevenWorld(const Course& course) {
    AxisSizes sizes{.each = {10, 7, 13, 10, 4, 16, 10, 10, 9, 11, 12, 8}};
    sizes.each.resize(course.endless ? 12 : 10); // so that the last block is cut short
    GridDefinition grid{course.axes, sizes, sizes};
    grid.layers = course.axes == Axes::xyz ? std::optional(sizes) : std::nullopt;
    return {
        .endless = {course.endless, course.endless, false},
        .groupings = {{.name = "land", .grid = grid, .lods = {{}, {.span = coarseSpan}}}},
        .blueprints = {{.name = "view", .ranges = {smallStepRanges[0], smallStepRanges[1]}, .shape = course.shape}}};
}

double distanceTo(const Grid& grid, Shape shape, const Bounds& bounds, const Vec3& position) {
    Vec3 gaps;
    for (int dimension = 0; dimension < grid.dimensions(); ++dimension) {
        const int axis = grid.component(dimension);
        gaps[dimension] = std::max({bounds.min[axis] - position[axis], position[axis] - bounds.max[axis], 0.0});
    }
    if (shape == Shape::circle) {
        return length(gaps);
    }
    return shape == Shape::square ? std::max({gaps.x, gaps.y, gaps.z}) : gaps.x + gaps.y + gaps.z;
}

/// The lowest cells of a LOD's blocks in a box of cells that pass a test.
template <class Test>
void addBlocks(std::set<EndlessCell>& found, const Grid& grid, const CellBlock& cells, int lod, Test&& test) {
    const int span = lod == 1 ? 1 : coarseSpan;
    const CellBlock box = grid.clip(cells);
    const EndlessCell first = box.empty() ? box.min : grid.blockAt(box.min, span).min;
    for (EndlessCell cell = first; !box.empty() && cell.layer <= box.max.layer; cell.layer += span) {
        for (cell.row = first.row; cell.row <= box.max.row; cell.row += span) {
            for (cell.column = first.column; cell.column <= box.max.column; cell.column += span) {
                if (test(grid.bounds(grid.blockAt(cell, span)))) {
                    found.insert(cell);
                }
            }
        }
    }
}

void walkInSmallSteps(const Course& course) {
    Engine engine = std::move(*Engine::create(unevenWorld(course)));
    const Grid& grid = engine.grid(0);
    Vec3 position{-20, 30, 50}; // outside a grid that ends, and on the edge of a cell
    const PlayerId player = *engine.addPlayer({"", position, {{"land", "view"}}});
    std::mt19937 bits(static_cast<unsigned>(course.shape) + 1);
    const auto share = [&bits] { return static_cast<double>(bits() % 17) / 16; };
    Vec3 step;
    for (int update = 0; update < 400; ++update) {
        if (update % 50 == 0) {
            step = Vec3{share() - 0.1, share() - 0.5, share() - 0.5} * (update % 100 == 0 ? 1.25 : 0.5);
        }
        position = position + step;
        engine.movePlayer(player, position);
        engine.update(Time{update});
        const std::vector<LodBlock> claims = engine.patterns(player).at(0).blocks;
        for (const int lod : {1, 2}) {
            const double range = smallStepRanges.at(lod - 1);
            const Vec3 reach{range, range, range};
            std::set<EndlessCell> expected;
            addBlocks(expected, grid, grid.touchedBy({position - reach, position + reach}), lod,
                      [&](const Bounds& bounds) { return distanceTo(grid, course.shape, bounds, position) < range; });
            std::set<EndlessCell> claimed;
            for (const LodBlock& claim : claims) {
                addBlocks(claimed, grid, claim.cells, claim.lod, [&](const Bounds&) { return claim.lod == lod; });
            }
            ASSERT_EQ(claimed, expected) << "LOD " << lod << " in update " << update;
        }
    }
}

TEST(Ranges, FollowSmallStepsExactly) {
    for (const Shape shape : {Shape::square, Shape::diamond, Shape::circle}) {
        for (const Course& course : {Course{Axes::xz, shape}, {Axes::xy, shape, true}, {Axes::xyz, shape}}) {
            SCOPED_TRACE(static_cast<int>(shape) * 10 + static_cast<int>(course.axes));
            walkInSmallSteps(course);
        }
    }
}

} // namespace
} // namespace farfield::testing
