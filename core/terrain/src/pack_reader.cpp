#include "farfield/terrain/pack.h"
#include "farfield/terrain/pack_layout.h"
#include "farfield/terrain/tile_codec.h"
#include "farfield/world/input_file.h"
#include "farfield/world/ranges.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"

#include <mutex>
#include <set>

namespace farfield {

using namespace pack;

namespace {

/// The two samples of a level that a lattice line lies between. They are one and the same if it lies on a sample.
struct Tap {
    int lower = 0;
    int upper = 0;
    double share = 0;
};

template <class Position>
std::vector<Tap> tapsAlong(int quads, Position position, double spacing, int count) {
    std::vector<Tap> taps;
    for (int line = -1; line <= quads + 1; ++line) {
        const double at = std::clamp(position(line) / spacing, 0.0, count - 1.0);
        const int lower = static_cast<int>(at);
        taps.push_back({lower, at > lower ? lower + 1 : lower, at - lower});
    }
    return taps;
}

std::set<int> tilesUnder(const std::vector<Tap>& taps) {
    std::set<int> tiles;
    for (const Tap& tap : taps) {
        tiles.insert({tap.lower / tileSide, tap.upper / tileSide});
    }
    return tiles;
}

/// The level and the samples that are read for a lattice.
struct Footprint {
    int level = 0;
    std::vector<Tap> columns;
    std::vector<Tap> rows;
};

bool plausible(const Header& header) {
    using namespace fields;
    const auto positive = [](double value) { return value > 0 && inRange(value, metres); };
    return header.tileSide == tileSide && inRange(header.width, samplesPerSide) &&
           inRange(header.height, samplesPerSide) && positive(header.spacingX) && positive(header.spacingZ) &&
           positive(header.stepMetres) && header.lowest <= header.highest && inRange(header.lowest, worldCoordinate) &&
           inRange(header.highest, worldCoordinate);
}

} // namespace

struct TerrainPack::File {
    File(std::filesystem::path name, std::shared_ptr<FileReader> reader)
        : path(std::move(name)), input(std::move(reader), path) {}

    std::filesystem::path path;
    InputFile input;
    Header header;
    std::vector<Level> levels;
    std::vector<IndexEntry> index;
    std::mutex mutex;
    /// Idle decoders. They are not thread_local, as MinGW runs such destructors on memory that it has freed.
    std::vector<TileDecoder> decoders;

    Error fault(std::string_view cause) const { return {text::join(toUtf8(path), ": ", cause)}; }

    template <class T>
    Status read(std::uint64_t offset, std::span<T> into) {
        return input.read(offset, {reinterpret_cast<char*>(into.data()), into.size_bytes()});
    }

    Error unreadable(const Status& status) const { return fault("cannot read the pack: " + status.error().message); }

    Status readHeader() {
        header.magic = {};
        const bool whole = input.size() >= sizeof(header);
        if (const Status got = input.read(0, {reinterpret_cast<char*>(&header), whole ? sizeof(header) : input.size()});
            !got) {
            return unreadable(got);
        }
        if (header.magic != magic) {
            return fault("this is not a terrain pack; make one with 'farfield import'");
        }
        if (whole && header.version > version) {
            return fault(text::join("the pack has format version ", header.version,
                                    ", which is newer than the version ", version,
                                    " that this Farfield reads; update Farfield"));
        }
        if (!whole || header.checksum != checksumOf(header) || !plausible(header)) {
            return fault(whole ? "the pack's header is damaged; import it again"
                               : "the pack is cut short; import it again");
        }
        return Done{};
    }

    Status readIndex() {
        const std::uint64_t fileSize = input.size();
        levels = levelsOf(header.width, header.height);
        const std::size_t tiles = levels.back().endTile();
        if (header.indexOffset > fileSize || fileSize - header.indexOffset < tiles * sizeof(IndexEntry)) {
            return fault(text::join("the pack is cut short: it has ", fileSize, " of its ",
                                    header.indexOffset + tiles * sizeof(IndexEntry), " bytes; import it again"));
        }
        index.resize(tiles);
        const auto outsideFile = [fileSize](const IndexEntry& entry) {
            return entry.offset > fileSize || entry.size > fileSize - entry.offset;
        };
        if (const Status got = read(header.indexOffset, std::span(index)); !got) {
            return unreadable(got);
        }
        if (checksumOf(index) != header.indexChecksum || std::any_of(index.begin(), index.end(), outsideFile)) {
            return fault("the pack's index is damaged; import it again");
        }
        return Done{};
    }

    Result<Steps> decode(std::span<const char> bytes, int width, int height) {
        std::unique_lock lock(mutex);
        if (decoders.empty()) {
            decoders.emplace_back();
        }
        TileDecoder decoder = std::move(decoders.back());
        decoders.pop_back();
        lock.unlock();
        Result<Steps> steps = decoder.decode(bytes, width, height);
        lock.lock();
        decoders.push_back(std::move(decoder));
        return steps;
    }

    Result<Steps> readTile(int levelNumber, int across, int up) {
        const Level& level = levels[levelNumber];
        const std::size_t number = level.tile(across, up);
        std::vector<char> bytes(index[number].size);
        const Status got = read(index[number].offset, std::span(bytes));
        Result<Steps> steps = !got ? got.error()
                              : checksumOf(bytes, number) == index[number].checksum
                                  ? decode(bytes, level.tileWidth(across), level.tileHeight(up))
                                  : Error{"its checksum is wrong"};
        return steps ? std::move(steps)
                     : fault(text::join("tile ", across, ", ", up, " of level ", levelNumber,
                                        " is damaged: ", steps.error().message));
    }

    Footprint footprint(const Lattice& lattice) const {
        const double coarseness =
            lattice.evenDetail ? std::max(lattice.stepX(), lattice.stepZ()) / std::max(header.spacingX, header.spacingZ)
                               : std::min(lattice.stepX() / header.spacingX, lattice.stepZ() / header.spacingZ);
        // The nudge keeps cells of one size on one level, whatever rounding does to their bounds.
        const int level = std::clamp(std::ilogb(coarseness * (1 + 1e-9)), 0, static_cast<int>(levels.size()) - 1);
        const auto x = [&lattice](int column) { return lattice.x(column); };
        const auto z = [&lattice](int row) { return lattice.z(row); };
        return {level, tapsAlong(lattice.quads, x, std::ldexp(header.spacingX, level), levels[level].width),
                tapsAlong(lattice.quads, z, std::ldexp(header.spacingZ, level), levels[level].height)};
    }
};

TerrainPack::TerrainPack(std::unique_ptr<File> file) : file_(std::move(file)) {}
TerrainPack::~TerrainPack() = default;

Result<std::shared_ptr<TerrainPack>> TerrainPack::open(const std::filesystem::path& path,
                                                       std::shared_ptr<FileReader> reader) {
    auto file = std::make_unique<File>(path, std::move(reader));
    if (!file->input.opened()) {
        return file->unreadable(file->input.opened());
    }
    Status status = file->readHeader();
    if (status) {
        status = file->readIndex();
    }
    if (!status) {
        return status.error();
    }
    return std::shared_ptr<TerrainPack>(new TerrainPack(std::move(file)));
}

Result<Samples> TerrainPack::sample(const Lattice& lattice) const {
    const Footprint footprint = file_->footprint(lattice);
    const Level& level = file_->levels[footprint.level];
    const int firstAcross = footprint.columns.front().lower / tileSide;
    const int firstUp = footprint.rows.front().lower / tileSide;
    const std::size_t tilesAcross = footprint.columns.back().upper / tileSide - firstAcross + 1;
    std::vector<Steps> tiles(tilesAcross * (footprint.rows.back().upper / tileSide - firstUp + 1));
    const auto tileAt = [&](int across, int up) -> Steps& {
        return tiles[(up - firstUp) * tilesAcross + (across - firstAcross)];
    };
    for (const int up : tilesUnder(footprint.rows)) {
        for (const int across : tilesUnder(footprint.columns)) {
            Result<Steps> steps = file_->readTile(footprint.level, across, up);
            if (!steps) {
                return steps.error();
            }
            tileAt(across, up) = std::move(*steps);
        }
    }

    const auto stepsAt = [&](int column, int row) -> double {
        const int across = column / tileSide;
        return tileAt(across, row / tileSide)[row % tileSide * level.tileWidth(across) + column % tileSide];
    };
    const Header& header = file_->header;
    Samples samples(lattice);
    for (int row = -1; row <= lattice.quads + 1; ++row) {
        const Tap& north = footprint.rows[row + 1];
        for (int column = -1; column <= lattice.quads + 1; ++column) {
            const Tap& east = footprint.columns[column + 1];
            const auto along = [&](int line) {
                return std::lerp(stepsAt(east.lower, line), stepsAt(east.upper, line), east.share);
            };
            const double steps = std::lerp(along(north.lower), along(north.upper), north.share);
            samples.at(column, row) =
                static_cast<float>(std::min(header.lowest + steps * header.stepMetres, header.highest));
        }
    }
    return samples;
}

HeightRange TerrainPack::range() const {
    return {file_->header.lowest, file_->header.highest};
}

double TerrainPack::finestDetail() const {
    return std::min(file_->header.spacingX, file_->header.spacingZ);
}

PackShape TerrainPack::shape() const {
    const Header& header = file_->header;
    return {header.width, header.height, header.spacingX, header.spacingZ, range(), header.stepMetres == 1};
}

Result<std::vector<float>> TerrainPack::rowsAround(int row) const {
    const Header& header = file_->header;
    const Level& level = file_->levels.front();
    std::vector<float> band(static_cast<std::size_t>(header.width) * level.tileHeight(row / tileSide));
    for (int across = 0; across < level.tilesAcross(); ++across) {
        const Result<Steps> steps = file_->readTile(0, across, row / tileSide);
        if (!steps) {
            return steps.error();
        }
        for (int at = 0, width = level.tileWidth(across); at < std::ssize(*steps); ++at) {
            band[at / width * header.width + across * tileSide + at % width] =
                static_cast<float>(std::min(header.lowest + (*steps)[at] * header.stepMetres, header.highest));
        }
    }
    return band;
}

std::optional<Bytes> TerrainPack::storedSize(const Lattice& lattice) const {
    const Footprint footprint = file_->footprint(lattice);
    Bytes size = 0;
    for (const int up : tilesUnder(footprint.rows)) {
        for (const int across : tilesUnder(footprint.columns)) {
            size += file_->index[file_->levels[footprint.level].tile(across, up)].size;
        }
    }
    return size;
}

Status TerrainPack::verify() const {
    for (int number = 0; number < std::ssize(file_->levels); ++number) {
        for (int up = 0; up < file_->levels[number].tilesUp(); ++up) {
            for (int across = 0; across < file_->levels[number].tilesAcross(); ++across) {
                if (const Result<Steps> steps = file_->readTile(number, across, up); !steps) {
                    return steps.error();
                }
            }
        }
    }
    return Done{};
}

} // namespace farfield
