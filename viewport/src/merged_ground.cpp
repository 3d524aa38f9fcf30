#include "merged_ground.h"

#include "farfield/world/limits.h"

namespace farfield {
namespace {

/// A merged mesh is at most this wide on the screen, and at least `smallestMerge` cells.
constexpr double widestMergedPixels = 360;
constexpr int smallestMerge = 4;

struct Merger {
    const Grid& grid;
    HeightRange heights;
    Vec3 eye;
    double pixelSize = 0;
    std::function<bool(const BlockAddress&)> canMerge;
    std::vector<GroundPiece> pieces;

    bool isSmall(const BlockAddress& block) const {
        Bounds bounds = boundsOf(block, grid);
        // Mountains near a low eye are mostly beside it, so the middle height serves better than the highest.
        bounds.max.y += (heights.min + heights.max) / 2;
        bounds.min.y += heights.min;
        return std::max(bounds.size().x, bounds.size().z) <= widestMergedPixels * pixelSize * metresTo(bounds, eye);
    }

    /// Takes the cells one block of this span after another.
    void divide(std::span<const CellView*> cells, int span) {
        while (!cells.empty()) {
            const BlockAddress block = holderOf(cells.front()->block(), span);
            const CellBlock area = grid.blockAt(block.address.cell, span);
            const auto rest = std::ranges::partition(
                cells, [&area](const CellView* cell) { return area.contains(cell->address.cell); });
            const std::span inside = cells.first(cells.size() - rest.size());
            if (inside.front()->span >= span || (span >= smallestMerge && isSmall(block) && canMerge(block))) {
                pieces.push_back({block, inside});
            } else {
                divide(inside, span / 2);
            }
            cells = cells.last(rest.size());
        }
    }
};

using Stretch = std::pair<double, double>;

/// The one or two stretches of an axis's first repeat that hold what lies between two positions.
std::vector<Stretch> stretchesOf(const Axis& axis, double from, double to) {
    const double period = axis.length();
    if (!axis.endless()) {
        return {{from, to}};
    }
    if (to - from > period) {
        return {{0, period}};
    }
    const double shift = std::floor(from / period + 1e-9) * period;
    return to - shift <= period * (1 + 1e-9) ? std::vector<Stretch>{{from - shift, to - shift}}
                                             : std::vector<Stretch>{{from - shift, period}, {0, to - shift - period}};
}

Result<Samples> sampleAcrossSeams(const Heightfield& field, const Grid& grid, const Lattice& lattice) {
    const Bounds& area = lattice.area;
    const std::vector<Stretch> xs = stretchesOf(grid.columns(), area.min.x, area.max.x);
    const std::vector<Stretch> zs = stretchesOf(grid.rows(), area.min.z, area.max.z);
    const auto isWhole = [](const Stretch& stretch, double size) {
        return stretch.second - stretch.first > size * (1 - 1e-6);
    };
    std::vector<CellHeights> parts;
    for (const Stretch& z : zs) {
        for (const Stretch& x : xs) {
            Result<Samples> part =
                field.sample({{{x.first, 0, z.first}, {x.second, 0, z.second}}, lattice.quads, true});
            if (!part || (isWhole(xs[0], area.size().x) && isWhole(zs[0], area.size().z))) {
                return part;
            }
            parts.push_back(cellHeights(*part));
        }
    }
    // The stretch that holds a position, and the metres into it.
    const auto locate = [](const Axis& axis, const std::vector<Stretch>& stretches, double position) {
        const double at = axis.endless() ? position - std::floor(position / axis.length()) * axis.length() : position;
        const auto gap = [at](const Stretch& each) { return std::max(each.first - at, at - each.second); };
        const auto nearest = std::ranges::min_element(stretches, {}, gap);
        return std::pair(static_cast<std::size_t>(nearest - stretches.begin()), at - nearest->first);
    };
    Samples samples(lattice);
    for (int row = -1; row <= lattice.quads + 1; ++row) {
        const auto [up, z] = locate(grid.rows(), zs, lattice.z(row));
        for (int column = -1; column <= lattice.quads + 1; ++column) {
            const auto [across, x] = locate(grid.columns(), xs, lattice.x(column));
            samples.at(column, row) = static_cast<float>(parts[up * xs.size() + across].heightAt(x, z));
        }
    }
    return samples;
}

} // namespace

double metresTo(const Bounds& bounds, const Vec3& point) {
    Vec3 gap;
    for (int axis = 0; axis < 3; ++axis) {
        gap[axis] = std::max({bounds.min[axis] - point[axis], point[axis] - bounds.max[axis], 0.0});
    }
    return length(gap);
}

std::vector<GroundPiece> mergeFarBlocks(std::span<const CellView*> cells, const SceneData& scene, const Camera& camera,
                                        std::function<bool(const BlockAddress&)> canMerge) {
    const int grouping = cells.front()->address.grouping;
    Merger merger{scene.grids[grouping], scene.terrain[grouping]->field().range(),
                  camera.eye(),          camera.pixelSize(),
                  std::move(canMerge),   {}};
    merger.divide(cells, limits::span);
    return std::move(merger.pieces);
}

MergedCells mergedCellsOf(const GroundPiece& piece, const Grid& grid, ColourBy colourBy) {
    const CellBlock area = grid.blockAt(piece.block.address.cell, piece.block.span);
    MergedCells merged;
    const auto longest = static_cast<unsigned>(std::max(area.extent(0), area.extent(1)));
    const int step = merged.cellsPerSquare = std::max(static_cast<int>(std::bit_ceil(longest)) / MergedCells::side, 1);
    for (const auto& [edges, dimension] : {std::pair{&merged.zs, 0}, {&merged.xs, 1}}) {
        for (std::int64_t cell = area.min[dimension]; cell <= area.max[dimension]; cell += step) {
            edges->push_back(grid.axis(dimension).lowerEdge(cell));
        }
        edges->push_back(grid.axis(dimension).lowerEdge(area.max[dimension] + 1));
    }
    merged.tints.resize(static_cast<std::size_t>(merged.rows()) * merged.columns());
    for (const CellView* cell : piece.cells) {
        const QRgb tint =
            (colourOf(*cell, colourBy).rgb() & RGB_MASK) | static_cast<QRgb>(std::countr_zero(cell->span) + 1) << 24;
        const std::int64_t south = (cell->address.cell.row - area.min.row) / step;
        const std::int64_t west = (cell->address.cell.column - area.min.column) / step;
        const int squares = std::max(cell->span / step, 1);
        for (std::int64_t row = south; row < south + squares && row < merged.rows(); ++row) {
            for (std::int64_t column = west; column < west + squares && column < merged.columns(); ++column) {
                // The smallest span, whatever the order of the cells.
                QRgb& square = merged.tints[row * merged.columns() + column];
                square = square == 0 ? tint : std::min(square, tint);
            }
        }
    }
    return merged;
}

Result<MeshStore::Shared> readMergedGround(const Heightfield& field, const Grid& grid, const BlockAddress& block) {
    constexpr int pixelsPerQuad = 3;
    const Vec3 origin = grid.bounds(EndlessCell{}).min;
    const Bounds bounds = boundsOf(block, grid);
    const Bounds area{bounds.min - origin, bounds.max - origin};
    const Result<Samples> samples = sampleAcrossSeams(field, grid, {area, MergedCells::side});
    if (!samples) {
        return samples.error();
    }
    const bool hasMore = std::max(area.size().x, area.size().z) > MergedCells::side * field.finestDetail() / 2;
    const Result<Samples> fine =
        hasMore ? sampleAcrossSeams(field, grid, {area, MergedCells::side * pixelsPerQuad}) : samples;
    auto chunk = std::make_shared<PaintedChunk>();
    chunk->heights = cellHeights(*samples);
    chunk->picture = paintTerrain(fine ? *fine : *samples, field.range());
    return MeshStore::Shared(std::move(chunk));
}

} // namespace farfield
