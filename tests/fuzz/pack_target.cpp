#include "farfield/terrain/mesh.h"
#include "farfield/terrain/pack.h"
#include "farfield/terrain/pack_layout.h"
#include "farfield/terrain/picture.h"
#include "fuzz/targets.h"
#include "support/files.h"

#include <cstring>

namespace farfield::fuzz {
namespace {

/// Or the checksums would keep every mutation from the code behind them.
std::string withRightChecksums(std::string bytes) {
    using namespace farfield::pack;
    Header header;
    if (bytes.size() < sizeof(header)) {
        return bytes;
    }
    std::memcpy(&header, bytes.data(), sizeof(header));
    if (header.indexOffset < bytes.size() && std::min(header.width, header.height) > 0 &&
        std::max(header.width, header.height) < 4096) {
        std::vector<IndexEntry> index(std::min(levelsOf(header.width, header.height).back().endTile(),
                                               (bytes.size() - header.indexOffset) / sizeof(IndexEntry)));
        for (std::size_t tile = 0; tile < index.size(); ++tile) {
            char* stored = &bytes[header.indexOffset + tile * sizeof(IndexEntry)];
            IndexEntry& entry = index[tile];
            std::memcpy(&entry, stored, sizeof(entry));
            entry.checksum =
                checksumOf(std::string_view(bytes).substr(std::min(entry.offset, bytes.size()), entry.size), tile);
            std::memcpy(stored, &entry, sizeof(entry));
        }
        header.indexChecksum = checksumOf(index);
    }
    header.checksum = checksumOf(header);
    std::memcpy(bytes.data(), &header, sizeof(header));
    return bytes;
}

} // namespace

void terrainPack(const std::string& bytes) {
    static const testing::ScratchFolder folder;
    const Result<std::shared_ptr<TerrainPack>> opened =
        TerrainPack::open(folder.write("fuzzed.terrain", withRightChecksums(bytes)));
    if (!opened) {
        return;
    }
    const TerrainPack& terrain = **opened;
    const bool whole = static_cast<bool>(terrain.verify());
    promise(terrain.rowsAround(0) || !whole, "a verified pack gives its rows");
    for (const double side : {0.001, 40.0, 1e5, 1e12}) {
        const Lattice lattice{{{-side / 8, 0, 0}, {side, 0, side}}, 4};
        const Result<Samples> samples = terrain.sample(lattice);
        promise((samples || !whole) && terrain.storedSize(lattice), "a verified pack can be sampled");
        if (samples) {
            promise(std::isfinite(buildMesh(*samples).vertices.at(7).position[1]), "heights are finite");
            paintTerrain(*samples, terrain.range());
        }
    }
}

} // namespace farfield::fuzz
