#include "farfield/terrain/pack_layout.h"

#include <xxhash.h>

#include <cstddef>

namespace farfield::pack {

std::vector<Level> levelsOf(int width, int height) {
    std::vector<Level> levels{{width, height, 0}};
    while (levels.back().width > tileSide || levels.back().height > tileSide) {
        const Level finer = levels.back();
        levels.push_back({finer.width / 2 + 1, finer.height / 2 + 1, finer.endTile()});
    }
    return levels;
}

std::uint64_t checksumOf(const Header& header) {
    return XXH3_64bits(&header, offsetof(Header, checksum));
}

std::uint64_t checksumOf(std::span<const IndexEntry> index) {
    return XXH3_64bits(index.data(), index.size_bytes());
}

std::uint32_t checksumOf(std::span<const char> tile, std::size_t number) {
    return static_cast<std::uint32_t>(XXH3_64bits_withSeed(tile.data(), tile.size(), number));
}

} // namespace farfield::pack
