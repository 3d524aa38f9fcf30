#include "farfield/terrain/noise.h"
#include "ground_detail.h"
#include "merged_ground.h"
#include "seams.h"

#include <gtest/gtest.h>

#include <deque>

namespace farfield {
namespace {

constexpr double groundFloor = -1000;

/// Uneven cells. The 16 columns are endless, and the 13 rows cut the last blocks short.
Grid unevenGrid() {
    World world;
    world.endless.columns = true;
    GridDefinition grid;
    grid.rows = {.each = {40, 55, 61, 30, 47, 90, 33, 52, 41, 66, 38, 70, 45}};
    grid.columns = {.each = {50, 31, 77, 42, 60, 35, 48, 91, 39, 57, 44, 63, 36, 71, 53, 46}};
    return {world, grid};
}

NoiseField fieldFor(const Grid& grid) {
    return NoiseField({5, 300, 400, grid.columns().period(), grid.rows().period()});
}

struct GroundOfBlocks {
    Grid grid = unevenGrid();
    NoiseField field = fieldFor(grid);
    std::deque<PaintedChunk> chunks;
    std::deque<GroundMesh> meshes;
    std::vector<Bounds> bounds;
    ShownGround shown{grid, groundFloor};

    void add(const EndlessCell& cell, int span, int quads, int level) {
        PaintedChunk& chunk = chunks.emplace_back();
        chunk.heights = cellHeights(*field.sample({grid.contentBounds(grid.gridCell(cell), span), quads}));
        const GroundDetail detail(bounds.emplace_back(boundsOf({{0, cell}, span}, grid)), chunk);
        meshes.emplace_back(detail.block(), level);
        shown.add(cell, span, detail.block());
    }

    /// Splits a block down to cells towards `focus`, by 4 at once where it can, with all sorts of meshes.
    void split(const EndlessCell& cell, int span, const EndlessCell& focus) {
        if (span == 1 || !grid.blockAt(cell, span).contains(focus)) {
            const std::size_t turn = meshes.size();
            add(cell, span, std::array{8, 7, 2, 12, 8}[turn % 5], turn % 3 == 0 ? 1 : 0);
            return;
        }
        const int part = span >= 8 ? span / 4 : 1;
        for (std::int64_t row = cell.row; row < cell.row + span && row <= grid.rows().count(); row += part) {
            for (std::int64_t column = cell.column; column < cell.column + span; column += part) {
                split({row, column}, part, focus);
            }
        }
    }

    std::vector<FlatVertex> walls() const {
        Seams seams;
        for (const GroundMesh& mesh : meshes) {
            seams.add(mesh.rims, true);
        }
        FlatBatch batch({});
        seams.addWalls(groundFloor, batch);
        return batch.vertices();
    }

    /// The height of the drawn triangles over a point, from their vertices alone.
    std::optional<double> drawnHeight(double x, double z) const {
        for (std::size_t index = 0; index < meshes.size(); ++index) {
            const Vec3 local = Vec3{x, 0, z} - bounds[index].min;
            const GroundMesh& mesh = meshes[index];
            const bool inside = local.x >= 0 && local.z >= 0 && x <= bounds[index].max.x && z <= bounds[index].max.z;
            for (std::size_t first = 0; inside && first < mesh.indices.size(); first += 3) {
                const auto corner = [&](std::size_t n) { return mesh.vertices[mesh.indices[first + n]].position; };
                if (const auto height = across({corner(0), corner(1), corner(2)}, {0, 2, 1}, local.x, local.z)) {
                    return height;
                }
            }
        }
        return std::nullopt;
    }

    /// A triangle's component `axes[2]` where the other two are u and v, if it has such a point.
    static std::optional<double> across(const std::array<std::array<float, 3>, 3>& corners, std::array<int, 3> axes,
                                        double u, double v) {
        std::array<double, 3> weights{};
        for (std::size_t n = 0; n < 3; ++n) {
            const auto& b = corners[(n + 1) % 3];
            const auto& c = corners[(n + 2) % 3];
            weights[n] = (b[axes[0]] - u) * (c[axes[1]] - v) - (c[axes[0]] - u) * (b[axes[1]] - v);
        }
        const double sum = weights[0] + weights[1] + weights[2];
        if (sum == 0 || std::ranges::any_of(weights, [sum](double weight) { return weight / sum < -1e-9; })) {
            return std::nullopt;
        }
        return (weights[0] * corners[0][axes[2]] + weights[1] * corners[1][axes[2]] +
                weights[2] * corners[2][axes[2]]) /
               sum;
    }
};

bool isWalled(const std::vector<FlatVertex>& walls, const Vec3& point, int across) {
    for (std::size_t first = 0; first < walls.size(); first += 3) {
        const std::array corners{walls[first].position, walls[first + 1].position, walls[first + 2].position};
        if (std::abs(corners[0][across] - point[across]) < 1e-3 &&
            std::abs(corners[2][across] - point[across]) < 1e-3 &&
            GroundOfBlocks::across(corners, {2 - across, 1, across}, point[2 - across], point.y)) {
            return true;
        }
    }
    return false;
}

/// Checks points along a block's western (0) or southern (2) edge. Returns how many have a gap to close.
int expectClosed(const GroundOfBlocks& ground, const std::vector<FlatVertex>& walls, const Bounds& block, int across) {
    int gaps = 0;
    for (const double share : {0.013, 0.21, 0.37, 0.52, 0.77, 0.991}) {
        Vec3 point = block.min;
        point[2 - across] += block.size()[2 - across] * share;
        const double x = across == 0 ? 1e-3 : 0;
        const double z = across == 2 ? 1e-3 : 0;
        const double inner = ground.drawnHeight(point.x + x, point.z + z).value_or(NAN);
        const double outer = ground.drawnHeight(point.x - x, point.z - z).value_or(groundFloor);
        if (std::abs(inner - outer) <= 0.2) {
            continue;
        }
        gaps += outer != groundFloor ? 1 : 0;
        for (const double height : {0.1, 0.5, 0.9}) {
            point.y = std::lerp(inner, outer, height);
            EXPECT_TRUE(isWalled(walls, point, across)) << point.x << ", " << point.y << ", " << point.z;
        }
    }
    return gaps;
}

TEST(Seams, CloseEveryGapBetweenBlocksOfAnySpansOnAnUnevenGridAndAcrossItsSeam) {
    for (const EndlessCell focus : {EndlessCell{8, 1}, {13, 0}, {9, 16}}) {
        GroundOfBlocks ground;
        for (const std::int64_t column : {-15, 1, 17}) {
            ground.split({1, column}, 16, focus);
        }
        const std::vector<FlatVertex> walls = ground.walls();
        int gaps = 0;
        for (const Bounds& block : ground.bounds) {
            gaps += expectClosed(ground, walls, block, 0) + expectClosed(ground, walls, block, 2);
        }
        EXPECT_GT(gaps, 60);
    }
}

TEST(Seams, HaveNoWallWhereTheEdgesAreTheSame) {
    GroundOfBlocks ground;
    ground.add({1, 1}, 4, 8, 0);
    ground.add({1, 5}, 4, 8, 0);
    EXPECT_EQ(ground.walls().size(), 6U * 8 * 6) << "only the six outer sides";
}

TEST(ShownGround, IsPickedWhereItIsDrawnOnACoarseBlockThatIsCutShort) {
    GroundOfBlocks ground;
    ground.add({9, -7}, 8, 9, 0);
    const Vec3 point = ground.bounds[0].max - Vec3{31, 0, 17};
    const double height = ground.drawnHeight(point.x, point.z).value_or(NAN);
    EXPECT_NEAR(ground.shown.heightAt(point).value_or(NAN), height, 1e-3);
    EXPECT_NEAR(ground.shown.hit({point + Vec3{0, 40'000, 0}, {0, -1, 0}}).value_or(NAN), 40'000 - height, 1e-2);
    EXPECT_FALSE(ground.shown.heightAt(point + Vec3{0, 0, 20}));
}

TEST(MergedGround, HasTheFieldsHeightsAcrossASeamAndTrianglesOnlyWhereCellsAreShown) {
    GroundOfBlocks ground;
    const BlockAddress block{{0, {1, 1}}, 32}; // two repeats wide
    const Result<MeshStore::Shared> chunk = readMergedGround(ground.field, ground.grid, block);
    ASSERT_TRUE(chunk);
    const std::vector<CellView> cells{{.address = {0, {3, 16}}, .shownLod = 1},
                                      {.address = {0, {3, 17}}, .shownLod = 1},
                                      {.address = {0, {13, 21}}, .shownLod = 2, .span = 4}};
    std::vector<const CellView*> pointers{cells.data(), &cells[1], &cells[2]};
    GroundDetail detail(ground.bounds.emplace_back(boundsOf(block, ground.grid)), **chunk);
    detail.setMerged(mergedCellsOf({block, pointers}, ground.grid, ColourBy::lod));
    ground.meshes.emplace_back(detail.block(), 0);

    ground.grid.blockAt({1, 1}, 32).forEachCell([&](const EndlessCell& cell) {
        const Vec3 middle = ground.grid.bounds(cell).centre();
        const bool shown = cell.row == 3 ? cell.column == 16 || cell.column == 17
                                         : cell.row == 13 && cell.column >= 21 && cell.column <= 24;
        const std::optional<double> height = ground.drawnHeight(middle.x + 0.01, middle.z + 0.02);
        ASSERT_EQ(height.has_value(), shown) << cell.row << ", " << cell.column;
        EXPECT_EQ(detail.block().shows(middle), shown);
        if (height) {
            EXPECT_TRUE(detail.block().shows(ground.grid.bounds(cell).max)) << "where a pattern's outline runs";
            EXPECT_NEAR(*height, ground.field.heightAt(middle.x, middle.z), 15);
        }
    });
    EXPECT_EQ(ground.meshes[0].rims.size(), 8U);
}

TEST(Changeover, KeepsTheOldBlocksUntilAllThatReplaceThemAreThere) {
    const BlockAddress coarse{{0, {-7, 1}}, 8};
    const BlockAddress fine{{0, {-1, 3}}, 2};
    const BlockAddress sibling{{0, {-7, 5}}, 4};
    const BlockAddress elsewhere{{0, {1, 1}}, 2};
    Changeover split;
    split.lacks(fine);
    EXPECT_TRUE(split.keeps(coarse));
    EXPECT_FALSE(split.keeps(elsewhere));
    EXPECT_TRUE(split.holdsBack(sibling));
    EXPECT_FALSE(split.holdsBack(elsewhere));

    Changeover merge;
    merge.lacks(coarse);
    EXPECT_TRUE(merge.keeps(fine) && merge.keeps(sibling));
    EXPECT_FALSE(merge.keeps({{1, fine.address.cell}, 2})) << "of another grouping";
}

} // namespace
} // namespace farfield
