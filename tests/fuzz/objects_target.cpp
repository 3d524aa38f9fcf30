#include "farfield/loading/object_source.h"
#include "farfield/loading/objects_file.h"
#include "farfield/loading/objects_layout.h"
#include "farfield/streaming/engine.h"
#include "fuzz/targets.h"
#include "support/files.h"

namespace farfield::fuzz {
namespace {

/// The world of the stored export, which the kept inputs were baked for.
World storedLevel() {
    return Document::open(testing::sourceFolder() / "tests/released/level-1/export.json")
        .readExport()
        .value_or(World{});
}

/// Makes the header's and the index's checksums right, or they would keep every mutation from the code behind them.
std::string resealed(std::string& bytes) {
    auto header = baked::Reader(bytes).fixed<baked::Header>();
    if (bytes.size() >= sizeof(header) && header.indexOffset >= sizeof(header) && header.indexOffset <= bytes.size()) {
        header.indexSize = bytes.size() - header.indexOffset;
        header.indexChecksum = baked::checksumOf(std::string_view(bytes).substr(header.indexOffset));
    }
    header.checksum = baked::checksumOf(header);
    std::memcpy(bytes.data(), &header, std::min(bytes.size(), sizeof(header)));
    return baked::checksumText(header.indexChecksum);
}

} // namespace

void objectsFile(const std::string& bytes) {
    // A block's checksum keeps mutations from its decoder too, so that gets the bytes directly.
    if (const auto objects = baked::decodeObjects(bytes, 7, 2)) {
        promise(baked::decodeObjects(baked::encodeObjects(*objects), 7, 2) == objects, "objects are stored exactly");
    }

    static const testing::ScratchFolder folder;
    static const World level = storedLevel();
    World world = level;
    std::string file = bytes;
    const std::string checksum = resealed(file);
    if (!attachObjectsFile(folder.write("fuzzed.objects", file), checksum, world)) {
        return;
    }
    Result<Engine> engine = Engine::create(world);
    for (int grouping = 0; engine && grouping < 2; ++grouping) {
        const ObjectSource source(world, world.groupings[grouping]);
        const Grid& grid = engine->grid(grouping);
        engine->addUsers({grouping, 1, grid.all()});
        engine->update(Time{0});
        grid.all().forEachCell([&](const EndlessCell& cell) {
            const Result<std::vector<PlacedObject>> objects = source.objects(1, grid.gridCell(cell));
            for (const PlacedObject& object : objects ? *objects : std::vector<PlacedObject>()) {
                promise(object.asset >= 0 && object.asset < engine->assetCount(), "an object's asset exists");
                promise(object.columns.size() == source.columns().size(), "an object has each column");
            }
        });
    }
}

} // namespace farfield::fuzz
