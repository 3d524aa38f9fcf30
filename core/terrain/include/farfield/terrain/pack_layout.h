#pragma once

#include "farfield/terrain/heightfield.h"
#include "farfield/world/field.h"

#include <array>
#include <bit>
#include <span>

// The bytes of a terrain pack, which docs/terrain.md specifies: a header, the tiles, and an index.
namespace farfield::pack {

static_assert(std::endian::native == std::endian::little,
              "the records below are copied to and from the file byte for byte");

inline constexpr std::array<char, 8> magic{'F', 'A', 'R', 'F', 'T', 'E', 'R', 'R'};
inline constexpr std::uint32_t version = 1;
inline constexpr int tileSide = 64;
/// The allowed number of samples along each side.
inline constexpr fields::Integer samplesPerSide{2, 1 << 20};

struct Header {
    std::array<char, 8> magic = pack::magic;
    std::uint32_t version = pack::version;
    std::int32_t tileSide = pack::tileSide;
    std::int32_t width = 0;
    std::int32_t height = 0;
    double spacingX = 1;
    double spacingZ = 1;
    double lowest = 0;
    double highest = 0;
    /// A stored step of n is `lowest` + n × `stepMetres`.
    double stepMetres = 1;
    std::uint64_t indexOffset = 0;
    std::uint64_t indexChecksum = 0;
    /// The checksum of the members above.
    std::uint64_t checksum = 0;
};
static_assert(sizeof(Header) == 88);

struct IndexEntry {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t checksum = 0;
};
static_assert(sizeof(IndexEntry) == 16);

/// Level n has every 2^n-th sample, smoothed.
struct Level {
    int width = 0;
    int height = 0;
    std::size_t firstTile = 0;

    int tilesAcross() const { return (width + tileSide - 1) / tileSide; }
    int tilesUp() const { return (height + tileSide - 1) / tileSide; }
    std::size_t tile(int across, int up) const {
        return firstTile + static_cast<std::size_t>(up) * tilesAcross() + across;
    }
    std::size_t endTile() const { return tile(0, tilesUp()); }
    int tileWidth(int across) const { return std::min(tileSide, width - across * tileSide); }
    int tileHeight(int up) const { return std::min(tileSide, height - up * tileSide); }
};

/// All the levels of a pack, down to the first that fits in one tile.
std::vector<Level> levelsOf(int width, int height);

std::uint64_t checksumOf(const Header& header);
std::uint64_t checksumOf(std::span<const IndexEntry> index);
/// The tile's number goes into it, so that a tile in the wrong place is noticed too.
std::uint32_t checksumOf(std::span<const char> tile, std::size_t number);

} // namespace farfield::pack
