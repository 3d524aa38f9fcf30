#include "mosaic.h"

#include "farfield/terrain/pack_layout.h"
#include "farfield/world/text.h"

#include <map>
#include <regex>

namespace farfield {
namespace {

bool sameSampling(const Placement& a, const Placement& b) {
    const auto close = [](double x, double y) { return std::abs(x - y) <= 1e-6 * x; };
    return a.system == b.system && close(a.stepEast, b.stepEast) && close(a.stepNorth, b.stepNorth);
}

/// Each part's first column and row. They are doubles, as they can overflow an int before the size check.
using Corners = std::vector<std::array<double, 2>>;

Result<Corners> placeByGeoreferencing(Mosaic& mosaic) {
    const ElevationFile& first = mosaic.parts.front().file;
    Placement whole = first.placement.value_or(Placement{});
    Corners corners;
    for (const Mosaic::Part& part : mosaic.parts) {
        const Placement placement = part.file.placement.value_or(Placement{});
        if (!sameSampling(whole, placement)) {
            return errorIn(part.file.path, "its coordinate system or sample spacing differs from that of " +
                                               toUtf8(first.path) + "; resample one to match");
        }
        whole.west = std::min(whole.west, placement.west);
        whole.south = std::min(whole.south, placement.south);
        corners.push_back({placement.west, placement.south});
    }
    for (auto& [west, south] : corners) {
        west = std::round((west - whole.west) / whole.stepEast);
        south = std::round((south - whole.south) / whole.stepNorth);
    }
    mosaic.placement = whole;
    return corners;
}

/// A file's border samples: west, east, south and north.
using Edges = std::array<std::vector<float>, 4>;

Result<Edges> edgesOf(const ElevationFile& file) {
    Edges edges{std::vector<float>(file.height), std::vector<float>(file.height)};
    const Status status = file.read([&](int row, std::span<const float> line) {
        edges[0][row] = line.front();
        edges[1][row] = line.back();
        if (row == 0 || row == file.height - 1) {
            edges[row == 0 ? 2 : 3].assign(line.begin(), line.end());
        }
        return Status(Done{});
    });
    return status ? Result(std::move(edges)) : status.error();
}

/// How well the edges that meet along one axis agree.
struct Agreement {
    double difference = 0;
    /// Some edge is not flat, so that agreeing means something.
    bool hasRelief = false;

    void add(const std::vector<float>& a, const std::vector<float>& b) {
        for (std::size_t index = 0; index < std::min(a.size(), b.size()); ++index) {
            const bool valid = !std::isnan(a[index] - b[index]);
            difference += valid ? std::abs(a[index] - b[index]) : 0;
            hasRelief = hasRelief || (valid && a[index] != a.front());
        }
    }

    bool shared(int side) const { return difference == 0 && (hasRelief || side % 2 == 1); }
};

using TileIndex = std::array<int, 2>;

Result<std::map<TileIndex, std::size_t>> indicesOf(const Mosaic& mosaic) {
    const std::regex indices(R"(x(-?\d{1,6})[_ -]?y(-?\d{1,6}))", std::regex::icase);
    std::map<TileIndex, std::size_t> tiles;
    for (const Mosaic::Part& part : mosaic.parts) {
        const std::string name = toUtf8(part.file.path.filename());
        std::smatch match;
        if (!std::regex_search(name, match, indices)) {
            return errorIn(part.file.path, "the file has neither georeferencing nor a place in its name, such as "
                                           "_x3_y7, so it cannot be placed beside the others");
        }
        if (const auto [other, fresh] =
                tiles.emplace(TileIndex{std::stoi(match[1]), std::stoi(match[2])}, tiles.size());
            !fresh) {
            return errorIn(part.file.path, "it has the same place as " + toUtf8(mosaic.parts[other->second].file.path));
        }
    }
    return tiles;
}

/// Compares neighbouring edges three ways: along x, along y with y0 in the north, and along y with y0 in the south.
Result<std::array<Agreement, 3>> compareEdges(const Mosaic& mosaic, const std::map<TileIndex, std::size_t>& tiles,
                                              const ProgressSink& progress) {
    std::array<Agreement, 3> agreements;
    std::map<TileIndex, Edges> edges;
    for (const auto& [index, part] : tiles) {
        const ElevationFile& file = mosaic.parts[part].file;
        Result<Edges> own = !progress || progress(0) ? edgesOf(file) : errorIn(file.path, cancelled().message);
        if (!own) {
            return own.error();
        }
        if (const auto west = edges.find({index[0] - 1, index[1]}); west != edges.end()) {
            agreements[0].add(west->second[1], (*own)[0]);
        }
        if (const auto before = edges.find({index[0], index[1] - 1}); before != edges.end()) {
            agreements[1].add(before->second[2], (*own)[3]);
            agreements[2].add(before->second[3], (*own)[2]);
        }
        edges[index] = std::move(*own);
    }
    return agreements;
}

/// Where each column or row of tiles starts. A missing one is as large as the one before it.
std::map<int, double> startsOf(const std::map<int, int>& sizes, bool sharedEdges) {
    std::map<int, double> starts;
    std::pair<int, int> last{sizes.begin()->first, 0};
    double start = 0;
    for (const auto& [number, size] : sizes) {
        starts[number] = start += (1.0 * number - last.first) * (last.second - (sharedEdges ? 1 : 0));
        last = {number, size};
    }
    return starts;
}

std::string edgeAssumption(int axis, bool northwards, bool shared) {
    const char* const y = northwards ? "y, which runs northwards," : "y, which runs southwards,";
    return text::join("along ", axis == 0 ? "x" : y,
                      shared ? " the tiles share their edges, which count once"
                             : " the tiles do not share their edges");
}

Result<Corners> placeByNames(Mosaic& mosaic, const ProgressSink& progress) {
    const Result<std::map<TileIndex, std::size_t>> tiles = indicesOf(mosaic);
    const Result<std::array<Agreement, 3>> agreements = tiles ? compareEdges(mosaic, *tiles, progress) : tiles.error();
    if (!agreements) {
        return agreements.error();
    }
    const bool northwards = 3 * (*agreements)[2].difference < (*agreements)[1].difference;
    Corners corners(tiles->size());
    for (int axis = 0; axis < 2; ++axis) {
        const int sign = axis == 0 || northwards ? 1 : -1;
        std::map<int, int> sizes;
        for (const auto& [index, part] : *tiles) {
            const ElevationFile& file = mosaic.parts[part].file;
            if (const int size = axis == 0 ? file.width : file.height;
                sizes.emplace(sign * index[axis], size).first->second != size) {
                return errorIn(file.path, text::join("it has another ", axis == 0 ? "width" : "height",
                                                     " than the other tiles with its ", axis == 0 ? "x" : "y"));
            }
        }
        const bool shared = (*agreements)[axis == 1 && northwards ? 2 : axis].shared(sizes.begin()->second);
        const std::map<int, double> starts = startsOf(sizes, shared);
        for (const auto& [index, part] : *tiles) {
            corners[part][axis] = starts.at(sign * index[axis]);
        }
        if (sizes.size() > 1) {
            mosaic.assumptions.push_back(edgeAssumption(axis, northwards, shared));
        }
    }
    return corners;
}

} // namespace

Result<Mosaic> placeFiles(const ImportRequest& request) {
    Mosaic mosaic;
    bool georeferenced = true;
    for (const std::filesystem::path& path : request.files) {
        std::error_code error;
        std::ignore = std::filesystem::file_size(path, error);
        Result<ElevationFile> file = error                ? errorIn(path, "cannot read the file: " + error.message())
                                     : isHeaderless(path) ? openHeaderless(path, request)
                                                          : openWithGdal(path, request);
        if (!file) {
            return file.error();
        }
        for (const std::string& assumption : file->assumptions) {
            if (std::find(mosaic.assumptions.begin(), mosaic.assumptions.end(), assumption) ==
                mosaic.assumptions.end()) {
                mosaic.assumptions.push_back(assumption);
            }
        }
        georeferenced = georeferenced && file->placement;
        mosaic.parts.push_back({std::move(*file)});
    }
    if (mosaic.parts.empty()) {
        return Error{"error: there is no file to import"};
    }
    const Result<Corners> corners = georeferenced              ? placeByGeoreferencing(mosaic)
                                    : mosaic.parts.size() == 1 ? Corners(1)
                                                               : placeByNames(mosaic, request.progress);
    if (!corners) {
        return corners.error();
    }
    double width = 0;
    double height = 0;
    for (std::size_t part = 0; part < corners->size(); ++part) {
        width = std::max(width, (*corners)[part][0] + mosaic.parts[part].file.width);
        height = std::max(height, (*corners)[part][1] + mosaic.parts[part].file.height);
    }
    if (!(width * height <= mostSamples && std::max(width, height) <= pack::samplesPerSide.max)) {
        return errorIn(request.files.back(),
                       text::join(width, " by ", height, " samples are past the limit of ", mostSamples, ", or of ",
                                  pack::samplesPerSide.max, " along a side",
                                  corners->size() > 1 ? "; are the files all neighbours?" : ""));
    }
    mosaic.width = static_cast<int>(width);
    mosaic.height = static_cast<int>(height);
    for (std::size_t part = 0; part < corners->size(); ++part) {
        mosaic.parts[part].column = static_cast<int>((*corners)[part][0]);
        mosaic.parts[part].row = static_cast<int>((*corners)[part][1]);
    }
    return mosaic;
}

} // namespace farfield
