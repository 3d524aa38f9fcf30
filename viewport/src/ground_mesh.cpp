#include "ground_mesh.h"

namespace farfield {
namespace {

/// One of the lines of vertices that cross a mesh.
struct MeshLine {
    /// Its number at level 0.
    int index = 0;
    double position = 0;
    float cells = 0;
    /// In a merged mesh, the first and the last square between the line before and this one.
    int firstSquare = 0;
    int lastSquare = 0;
};

/// The lines at right angles to x (component 0) or z (2).
std::vector<MeshLine> linesOf(const ShownBlock& block, int component, int level) {
    const MergedCells* merged = block.merged;
    const std::vector<double> ends{block.bounds.min[component], block.bounds.max[component]};
    const std::vector<double>* squares = &ends;
    int perSquare = block.terrain->heights.quads;
    if (merged != nullptr) {
        squares = component == 0 ? &merged->xs : &merged->zs;
        perSquare = MergedCells::side / static_cast<int>(std::bit_ceil(squares->size() - 1));
    }
    const int last = perSquare * (static_cast<int>(squares->size()) - 1);
    std::vector<MeshLine> lines;
    for (int index = 0, before = 0; before < last; index = std::min(index + (1 << level), last)) {
        const int square = std::max(index - 1, 0) / perSquare;
        const double share = static_cast<double>(index - square * perSquare) / perSquare;
        lines.push_back({index, std::lerp((*squares)[square], (*squares)[square + 1], share),
                         static_cast<float>((square + share) * (merged != nullptr ? merged->cellsPerSquare : 1)),
                         before / perSquare, square});
        before = index;
    }
    return lines;
}

/// The tint of the quad that ends at two lines: that of the first square in it that is shown.
QRgb tintOfQuad(const MergedCells& merged, const MeshLine& column, const MeshLine& row) {
    for (int north = row.firstSquare; north <= row.lastSquare; ++north) {
        for (int east = column.firstSquare; east <= column.lastSquare; ++east) {
            if (merged.at(east, north) != 0) {
                return merged.at(east, north);
            }
        }
    }
    return 0;
}

QRgb pictureColour(const ShownBlock& block, const GroundVertex& vertex) {
    const Picture& picture = block.terrain->picture;
    if (picture.pixels.empty()) {
        return qRgb(128, 128, 128);
    }
    const auto nearest = [&](int axis) {
        return static_cast<std::size_t>(
            std::lround(vertex.position[axis] / block.bounds.size()[axis] * (picture.side - 1)));
    };
    const std::size_t pixel = (nearest(2) * picture.side + nearest(0)) * 4;
    return qRgb(picture.pixels[pixel], picture.pixels[pixel + 1], picture.pixels[pixel + 2]);
}

/// Adds the rims on one side of the quads. `lines` are the columns and then the rows.
void addRims(GroundMesh& mesh, const ShownBlock& block, const std::array<std::vector<MeshLine>, 2>& lines, Side side) {
    const int across = side <= Side::east ? 0 : 1;
    const int inward = side == Side::west || side == Side::south ? 1 : 0;
    const auto count = static_cast<int>(lines[across].size());
    const auto vertexAt = [&](int line, int step) -> const GroundVertex& {
        return mesh.vertices[across == 0 ? step * lines[0].size() + line : line * lines[0].size() + step];
    };
    // A quad is named by its north-eastern vertex.
    const auto isDrawn = [&](int line, int step) {
        return line > 0 && line < count && (block.merged == nullptr || vertexAt(line, step).tint[3] != 0);
    };
    const auto pointAt = [&](int line, int step) {
        return Rim::Point{lines[1 - across][step].position, block.bounds.min.y + vertexAt(line, step).position[1],
                          pictureColour(block, vertexAt(line, step))};
    };
    for (int line = 0; line < count; line += block.merged != nullptr ? 1 : count - 1) {
        bool open = false;
        for (int step = 1; step < std::ssize(lines[1 - across]); ++step) {
            const bool isRim = isDrawn(line + inward, step) && !isDrawn(line + 1 - inward, step);
            if (isRim && !open) {
                mesh.rims.push_back({side, lines[across][line].position, {pointAt(line, step - 1)}});
            }
            if (isRim) {
                mesh.rims.back().points.push_back(pointAt(line, step));
            }
            open = isRim;
        }
    }
}

} // namespace

GroundMesh::GroundMesh(const ShownBlock& block, int level) {
    const CellHeights& heights = block.terrain->heights;
    const std::array lines{linesOf(block, 0, level), linesOf(block, 2, level)};
    const auto width = static_cast<std::uint32_t>(lines[0].size());
    vertices.reserve(lines[0].size() * lines[1].size());
    indices.reserve(6 * vertices.capacity());
    for (const MeshLine& row : lines[1]) {
        for (const MeshLine& column : lines[0]) {
            const double x = column.position - block.bounds.min.x;
            const double z = row.position - block.bounds.min.z;
            const bool isMerged = block.merged != nullptr;
            const QRgb tint = isMerged ? tintOfQuad(*block.merged, column, row) : 0;
            const float y = isMerged ? static_cast<float>(heights.heightAt(x, z)) : heights.at(column.index, row.index);
            const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
            const auto here = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back({{static_cast<float>(x), y, static_cast<float>(z)},
                                {column.cells, row.cells},
                                {byte(qRed(tint)), byte(qGreen(tint)), byte(qBlue(tint)), byte(qAlpha(tint))}});
            if (row.index > 0 && column.index > 0 && (!isMerged || tint != 0)) {
                // Cut as CellHeights has it. Both triangles end here, and so take this vertex's tint.
                indices.insert(indices.end(), {here - width - 1, here - 1, here, here - width, here - width - 1, here});
            }
        }
    }
    for (const Side side : {Side::west, Side::east, Side::south, Side::north}) {
        addRims(*this, block, lines, side);
    }
}

std::vector<float> levelErrors(const CellHeights& heights) {
    std::vector<float> errors{0};
    const int last = heights.quads;
    for (int step = 1; step < last; step *= 2) {
        // Each vertex that the next level drops lies halfway along an edge or a diagonal of that level.
        float worst = errors.back();
        for (int row = 0; row <= last; row += step) {
            for (int column = 0; column <= last; column += step) {
                const int east = column & step;
                const int north = row & step;
                const float between = heights.at(column - east, row - north) +
                                      heights.at(std::min(column + east, last), std::min(row + north, last));
                worst = std::max(worst, std::abs(heights.at(column, row) - between / 2));
            }
        }
        errors.push_back(worst);
    }
    return errors;
}

} // namespace farfield
